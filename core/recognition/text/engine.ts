import { crop, type Frame } from "../../base/frame.ts";
import { clipped, type Rect } from "../../base/geometry.ts";
import { printOf } from "../../vision/text/print.ts";
import type { Ocr, TextLine } from "./ocr.ts";

/** What a line says, and where. */
export type Words = Pick<TextLine, "text" | "box" | "confidence" | "unread" | "spellings">;

/** The least that reads text. */
export interface TextEngine {
  /** Each line in the picture, with a box in the picture's own pixels. */
  read(picture: Frame): Words[] | Promise<Words[]>;
  close?(): Promise<void>;
}

/** Words, with how they are printed. */
export function lineOf(frame: Frame, words: Words): TextLine {
  return { ...words, ...printOf(frame, words.box) };
}

/** Makes the `ocr` service of an engine. It is asked once for each frame, and is handed only the region, if there is one. */
export function ocrFrom(engine: TextEngine): Ocr {
  const known = new WeakMap<Frame, Map<string, TextLine[]>>();
  async function readArea(frame: Frame, area: Rect): Promise<TextLine[]> {
    const found = await engine.read(crop(frame, area));
    return found
      .map(({ box, ...words }) => lineOf(frame, { ...words, box: { ...box, x: box.x + area.x, y: box.y + area.y } }))
      .sort((a, b) => a.box.y - b.box.y);
  }
  return {
    async read(frame, region = { x: 0, y: 0, width: frame.width, height: frame.height }) {
      const area = clipped(region, frame);
      const key = `${area.x} ${area.y} ${area.width} ${area.height}`;
      const byArea = known.get(frame) ?? new Map<string, TextLine[]>();
      const lines = byArea.get(key) ?? (await readArea(frame, area));
      known.set(frame, byArea.set(key, lines));
      return lines;
    },
    close: async () => engine.close?.(),
  };
}
