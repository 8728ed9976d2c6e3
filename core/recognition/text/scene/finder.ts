import { crop, type Frame, sameSize } from "../../../base/frame.ts";
import { clamp, clipped, grown, overlapArea, type Rect, type Size, union } from "../../../base/geometry.ts";
import { changedBands } from "../../../vision/changes.ts";
import { boundsOf, type Strip } from "../../../vision/text/strip.ts";
import { ByContent } from "../by-content.ts";
import { detectLines } from "./detector.ts";

/** An area is looked at in about this many pixels, which keeps a phone's small print legible. */
const WORKING_PIXELS = 480_000;
const MOST_ZOOM = { screen: 1.5, region: 3 };
/** A region lower than this share of the screen's shorter side holds a line or two, and is looked at in this height. */
const LINE = { share: 0.1, workingHeight: 40 };
/** In pixels as the model sees them: what it needs round a line, and the least that is worth a run of its own. */
const [CONTEXT, LEAST_GAP] = [24, 96];

function zoomFor({ width, height }: Size, most: number): number {
  return Math.min(most, Math.sqrt(WORKING_PIXELS / (width * height)));
}

const touches = (strip: Strip, area: Rect): boolean => overlapArea(boundsOf(strip), area) > 0;

export function isLineSized(region: Rect, frame: Size): boolean {
  return region.height < Math.min(frame.width, frame.height) * LINE.share;
}

/** Finds where lines of text are, looking again only at what has changed. */
export class LineFinder {
  #last: { frame: Frame; strips: Strip[] } | undefined;
  readonly #byArea = new ByContent<Strip[]>();

  /** The lines that touch the region, from top to bottom. */
  async find(frame: Frame, region?: Rect): Promise<Strip[]> {
    const strips = await (region ? this.#inRegion(frame, region) : this.#onScreen(frame));
    return strips.toSorted((a, b) => boundsOf(a).y - boundsOf(b).y);
  }

  async #onScreen(frame: Frame): Promise<Strip[]> {
    const last = this.#last && sameSize(this.#last.frame, frame) ? this.#last : undefined;
    const zoom = zoomFor(frame, MOST_ZOOM.screen);
    const screen = { x: 0, y: 0, width: frame.width, height: frame.height };
    const bands = last ? changedBands(last.frame, frame, LEAST_GAP / zoom) : [screen];
    let strips = last?.strips ?? [];
    for (const band of bands) {
      const outdated = strips.filter((strip) => touches(strip, band));
      const area = clipped(grown(outdated.map(boundsOf).reduce(union, band), CONTEXT / zoom), frame);
      const kept = strips.filter((strip) => !outdated.includes(strip));
      const isNew = (strip: Strip): boolean =>
        !kept.some((old) => overlapArea(boundsOf(old), boundsOf(strip)) > 0.5 * strip.width * strip.height);
      strips = [...kept, ...(await detectLines(frame, area, zoom)).filter(isNew)];
    }
    // A slow fade must add up, so the frame to compare with stays until a change shows.
    if (bands.length) this.#last = { frame, strips };
    return strips;
  }

  async #inRegion(frame: Frame, region: Rect): Promise<Strip[]> {
    const screenZoom = zoomFor(frame, MOST_ZOOM.screen);
    const closer = isLineSized(region, frame) ? LINE.workingHeight / region.height : 1.5 * screenZoom;
    const zoom = zoomFor(region, clamp(closer, screenZoom, MOST_ZOOM.region));
    // Half a number is another number, so the area widens until no line runs off it.
    for (let reach = 2 * CONTEXT; ; reach *= 4) {
      const area = clipped(grown(region, reach / zoom, CONTEXT / zoom), frame);
      const strips = (await this.#inArea(frame, area, zoom)).filter((strip) => touches(strip, region));
      const isCut = ({ x, width }: Rect): boolean =>
        (x <= area.x && area.x > 0) || (x + width >= area.x + area.width && area.x + area.width < frame.width);
      if (!strips.map(boundsOf).some(isCut)) return strips;
    }
  }

  async #inArea(frame: Frame, area: Rect, zoom: number): Promise<Strip[]> {
    const picture = crop(frame, area);
    const strips = await this.#byArea.get(picture, () => detectLines(picture, { ...area, x: 0, y: 0 }, zoom));
    return strips.map((strip) => ({ ...strip, centre: { x: strip.centre.x + area.x, y: strip.centre.y + area.y } }));
  }
}
