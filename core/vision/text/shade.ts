import { type Frame, perFrame } from "../../base/frame.ts";
import { colourDistance, luma, type Rgb } from "../colour.ts";

/** A scrim leaves at most about this much of the light behind it. */
const SHADED_SHARE = 0.62;
/** No unshaded screen has nothing brighter than this. */
const DIMMEST_HIGHLIGHT = 215;
const SAMPLE_STEP = 7;

const highlightOf = perFrame(({ data }: Frame): number => {
  const counts = new Uint32Array(256);
  for (let i = 0; i < data.length; i += 4 * SAMPLE_STEP) counts[Math.max(data[i], data[i + 1], data[i + 2])]++;
  let level = 255;
  for (let brighter = counts[level]; level > DIMMEST_HIGHLIGHT && brighter < data.length / (4 * SAMPLE_STEP * 1000); )
    brighter += counts[--level];
  return level;
});

type Print = { paper: Rgb; ink: Rgb };

/** Grey print in a dark theme is not dimmed: bright print shares its paper. */
export function isDimmedAmong(frame: Frame, { paper, ink }: Print, all: readonly Print[]): boolean {
  if (!isShaded(frame, paper, ink)) return false;
  return (
    luma(ink) < luma(paper) ||
    !all.some((other) => colourDistance(other.paper, paper) < 8 && !isShaded(frame, other.paper, other.ink))
  );
}

/** Whether these colours, such as ink and paper, are all so dark, for this frame, that something must be shading them. */
export function isShaded(frame: Frame, ...colours: Rgb[]): boolean {
  const brightest = Math.max(...colours.flat());
  return brightest < SHADED_SHARE * 255 && brightest < SHADED_SHARE * highlightOf(frame);
}
