import { puzzleFromGrid } from "./grid.ts";
import { BLACK_AND_WHITE, type Puzzle, PuzzleError, requireSize } from "./puzzle.ts";

const MOST_PICTURE_COLOURS = 26;
/** Pixel art as a puzzle, a cell for each pixel. White and clear are background; a picture of greys is made black and white. */
export function puzzleFromPicture({
  width,
  height,
  data,
}: {
  width: number;
  height: number;
  data: ArrayLike<number>;
}): Puzzle {
  requireSize(width, height);
  const pixels = Array.from({ length: width * height }, (_, i) =>
    data[i * 4 + 3] < 128 ? [255, 255, 255] : [data[i * 4], data[i * 4 + 1], data[i * 4 + 2]],
  );
  if (pixels.every((pixel) => Math.max(...pixel) - Math.min(...pixel) < 24))
    return puzzleFromGrid({ width, height, cells: Int32Array.from(pixels, ([grey]) => (grey < 128 ? 2 : 1)) });
  const palette = [[255, 255, 255]];
  const cells = Int32Array.from(pixels, (pixel) => {
    const known = palette.findIndex((colour) => colour.every((value, i) => Math.abs(value - pixel[i]) < 24));
    if (known < 0 && palette.length > MOST_PICTURE_COLOURS)
      throw new PuzzleError(
        "too-large",
        `The picture has more than ${MOST_PICTURE_COLOURS} colours. Reduce it to a few, a pixel for each cell.`,
      );
    if (known >= 0) return 1 << known;
    palette.push(pixel);
    return 1 << (palette.length - 1);
  });
  const colours = palette.slice(1).map((pixel, i) => ({
    letter: String.fromCharCode(97 + i),
    rgb: `#${pixel.map((value) => value.toString(16).padStart(2, "0")).join("")}`,
  }));
  return puzzleFromGrid({ width, height, cells }, [BLACK_AND_WHITE[0], ...colours]);
}
