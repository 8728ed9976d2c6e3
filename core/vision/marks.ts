import { type Frame, perFrame } from "../base/frame.ts";
import { centreOf, contains, gapBetween, grown, type Rect, scaled, union } from "../base/geometry.ts";
import { type Blob, findBlobs } from "./blobs.ts";
import { greyOf, type Plane, resized } from "./plane.ts";

/** Labels stay legible with the picture reduced to about this many pixels a side. */
const WORKING_SIDE = 950;
/** The least step in brightness between neighbouring pixels that outlines a mark. */
const EDGE_STEP = 17;
const SMALLEST_MARK = 4;
const TALLEST_SHARE_OF_SCREEN = 0.16;
/** Of a hollow shape's shorter side. */
const OUTLINE_RIM = 0.28;
/** Its width over its height, and the share of its height or width that its label stays under. */
const BUTTON = { leastAspect: 1.4, labelHeight: 0.62, labelWidth: 0.4 };

function edgesOf({ width, height, data }: Plane): Plane {
  const edges = new Uint8Array(width * height);
  for (let y = 0; y < height - 1; y++) {
    for (let i = y * width, end = i + width - 1; i < end; i++) {
      if (Math.abs(data[i + 1] - data[i]) >= EDGE_STEP || Math.abs(data[i + width] - data[i]) >= EDGE_STEP)
        edges[i] = 1;
    }
  }
  return { width, height, data: edges };
}

function isHollow(blob: Blob, labels: Int32Array, width: number): boolean {
  const middle = grown(blob, -Math.min(blob.width, blob.height) * OUTLINE_RIM);
  for (let y = Math.round(middle.y); y < middle.y + middle.height; y++) {
    for (let x = Math.round(middle.x); x < middle.x + middle.width; x++)
      if (labels[y * width + x] === blob.label) return false;
  }
  return true;
}

/** The boxes of letters, words and icons, light on dark or dark on light, without the outlines of buttons round them. */
export const findMarks: (frame: Frame) => Rect[] = perFrame((frame) => {
  const step = Math.max(1, Math.round(Math.sqrt(frame.width * frame.height) / WORKING_SIDE));
  const grey = step === 1 ? greyOf(frame) : resized(greyOf(frame), 1 / step);
  const { blobs, labels } = findBlobs(edgesOf(grey));
  const tallest = Math.min(grey.width, grey.height * 2) * TALLEST_SHARE_OF_SCREEN;
  const sized = blobs.filter((blob) => blob.height >= SMALLEST_MARK && blob.height <= tallest);
  const surrounds = (outer: Blob): boolean =>
    // A round one could as well be the letter o.
    outer.width > outer.height * BUTTON.leastAspect &&
    outer.height > 3 * SMALLEST_MARK &&
    isHollow(outer, labels, grey.width) &&
    sized.some(
      (inner) =>
        (inner.height < outer.height * BUTTON.labelHeight || inner.width < outer.width * BUTTON.labelWidth) &&
        contains(outer, centreOf(inner)),
    );
  // An edge is marked on the pixel before it, so a box starts one early.
  return sized
    .filter((blob) => !surrounds(blob))
    .map(({ x, y, width, height }) =>
      scaled({ x: x + 1, y: y + 1, width: Math.max(1, width - 1), height: height - 1 }, frame.width / grey.width),
    );
});

/** The marks of one line, joined where they are closer than `gap`. */
export function clustersOf(marks: readonly Rect[], gap: number): Rect[] {
  const clusters: Rect[] = [];
  for (const mark of marks.toSorted((a, b) => a.x - b.x)) {
    const last = clusters.at(-1);
    if (last && gapBetween(last, mark, "x") < gap) clusters[clusters.length - 1] = union(last, mark);
    else clusters.push(mark);
  }
  return clusters;
}
