import { type Frame, perFrame } from "../base/frame.ts";
import { areaOf, centreOf, contains, type Rect } from "../base/geometry.ts";
import { findIcons } from "../vision/icons.ts";
import { findMarks } from "../vision/marks.ts";
import { findSurfaces } from "../vision/surfaces.ts";

/** In the triangle's heights. */
const WIDEST_FRAME = 4.5;

/** Each triangle in a small frame of its own, as marks a video. A bare one only means "play". */
export const videoMarksOf: (frame: Frame) => Rect[] = perFrame((frame) => {
  const isFramed = (triangle: Rect): boolean =>
    [...findSurfaces(frame), ...findMarks(frame)].some(
      (outer) =>
        contains(outer, centreOf(triangle)) &&
        areaOf(outer) > 1.8 * areaOf(triangle) &&
        Math.max(outer.width, outer.height) < WIDEST_FRAME * triangle.height,
    );
  return findIcons(frame).flatMap(({ shape, box }) => (shape === "play" && isFramed(box) ? box : []));
});
