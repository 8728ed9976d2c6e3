import { centreOf, type DigitClassifier, type Frame, type Rect } from "tapwright";
import { clipped, contains, findMarks, greyOf, grown, median, resample } from "tapwright/vision";

/** The number pad's keys by digit. An app may hide the key of a digit that is used up. */
export function findPad(frame: Frame, grid: Rect, digits: DigitClassifier): Map<number, Rect> {
  const pitch = grid.width / 9;
  const glyphs = findMarks(frame).flatMap((box) => {
    if (
      contains(grid, centreOf(box)) ||
      box.height < pitch * 0.28 ||
      box.height > pitch * 1.3 ||
      box.width > box.height
    )
      return [];
    const margin = Math.ceil(box.height / 8);
    const region = clipped(grown(box, margin), frame);
    const ink = resample(greyOf(frame), region, region.width, region.height);
    const paper = median(ink.data.subarray(0, ink.width));
    const [{ digit, probability }] = digits.classify(
      { ...ink, data: ink.data.map((value) => Math.abs(value - paper)) },
      clipped({ ...box, x: box.x - region.x, y: box.y - region.y }, ink),
    );
    return digit > 0 && probability > 0.9 ? { digit, box } : [];
  });
  const isAlone = ({ box }: { box: Rect }): boolean =>
    !findMarks(frame).some(
      (other) =>
        other !== box &&
        other.height < box.height * 1.3 &&
        other.height > box.height * 0.5 &&
        Math.abs(centreOf(other).y - centreOf(box).y) < box.height / 2 &&
        Math.abs(centreOf(other).x - centreOf(box).x) > box.width / 2 &&
        Math.max(other.x - box.x - box.width, box.x - other.x - other.width) < box.height * 0.5,
    );
  const keys = glyphs.filter(isAlone);
  // The pad is the largest family of one size whose digits rise in reading order.
  const families = keys.map(({ box: like }) =>
    keys
      .filter(({ box }) => Math.abs(box.height / like.height - 1) < 0.15 && Math.abs(box.y - like.y) < pitch * 3.5)
      .sort((a, b) => (Math.abs(a.box.y - b.box.y) > like.height / 2 ? a.box.y - b.box.y : a.box.x - b.box.x)),
  );
  const [pad = []] = families
    .filter((family) => family.every(({ digit }, i) => !i || digit > family[i - 1].digit))
    .sort((a, b) => b.length - a.length || b[0].box.height - a[0].box.height);
  return new Map(pad.map(({ digit, box }) => [digit, box]));
}
