import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { openDevice } from "../device/open.ts";
import { deviceSettings } from "../device/settings.ts";
import { parseTarget } from "../device/target.ts";
import { BotError } from "../errors.ts";
import { standardEyes } from "../runtime/eyes.ts";
import type { Profile } from "../runtime/profile/load.ts";
import { colour } from "../screen/colour.ts";
import { image } from "../screen/image.ts";
import { Miss } from "../screen/locator.ts";
import { text } from "../screen/text.ts";
import { HEX_COLOUR } from "../vision/colour.ts";
import { crop, type Frame } from "../vision/frame.ts";
import type { Rect } from "../vision/geometry.ts";
import { saveImage } from "../vision/image-file.ts";

export interface Finding {
  box: Rect;
  label: string;
}

export interface Trial {
  found: Finding[];
  why?: string;
  typescript: string;
  yaml: string;
}

const TEMPLATES = "templates";

/** One frozen frame, and the questions that a plugin's author asks of it. */
export class Inspector {
  frozen: Frame | undefined;
  readonly #eyes = standardEyes();

  get #frame(): Frame {
    if (this.frozen) return this.frozen;
    throw new BotError("no-frame", "There is no picture yet. Freeze a frame, or open a screenshot.");
  }

  /** One look at a target that no run is using. */
  async capture(name: string, profile: Profile | undefined, signal: AbortSignal): Promise<Frame> {
    const target = parseTarget(name);
    if (target.kind === "replay")
      throw new BotError("usage", "Open a trace in the Trace tab, and choose Inspect there.");
    const device = await openDevice(target, {
      settings: profile?.device ?? deviceSettings.parse({}),
      practice: profile?.plugin?.practice,
      startApp: false,
      emit: () => undefined,
      signal,
    });
    try {
      await device.clock.sleep(1000, signal);
      return await device.capture(signal);
    } finally {
      await device.close();
    }
  }

  async words(): Promise<Finding[]> {
    return (await this.#eyes.ocr.read(this.#frame)).map((line) => ({
      box: line.box,
      label: `${line.text} (${line.confidence.toFixed(2)}${line.dimmed ? ", dimmed" : ""})`,
    }));
  }

  /** Returns the file, which is never one that was there before. */
  async saveTemplate(name: string, box: Rect): Promise<string> {
    if (!/^[\p{L}\p{N}][\p{L}\p{N} _-]{0,80}$/u.test(name))
      throw new BotError("usage", "Name the template with letters, digits, spaces and dashes only.");
    const file = `${TEMPLATES}/${name}.png`;
    if (existsSync(file)) throw new BotError("exists", `${file} exists. Choose another name, or delete it first.`);
    await mkdir(TEMPLATES, { recursive: true });
    await saveImage(crop(this.#frame, box), file);
    return file;
  }

  async attempt(kind: "text" | "colour" | "image", value: string): Promise<Trial> {
    if (kind === "colour" && !HEX_COLOUR.test(value))
      throw new BotError("usage", "Write a colour as #rrggbb, or click on the picture to pick one.");
    const quoted = JSON.stringify(value);
    const code = {
      typescript: kind === "image" ? `image(new URL(${quoted}, import.meta.url))` : `${kind}(${quoted})`,
      yaml: `when: { ${kind}: ${quoted} }`,
    };
    const found = await (kind === "text"
      ? text(value)
      : kind === "colour"
        ? colour(value)
        : image(value, { all: true })
    ).find(this.#frame, this.#eyes);
    if (found instanceof Miss) return { found: [], why: found.why, ...code };
    if ("all" in found)
      return { found: found.all.map(({ box, score }) => ({ box, label: `score ${score.toFixed(2)}` })), ...code };
    return {
      found: [
        {
          box: found.box,
          label: "pixels" in found ? `${found.pixels} pixels` : `${found.text} (${found.confidence.toFixed(2)})`,
        },
      ],
      ...code,
    };
  }

  async close(): Promise<void> {
    await this.#eyes.ocr.close?.();
  }
}
