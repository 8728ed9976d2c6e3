import { centreOf, type Frame, type Point } from "tapwright";
import {
  colourAt,
  colourDistance,
  crop,
  findIcons,
  gridBox,
  halved,
  type Icon,
  medianOfColours,
  scaledLattice,
} from "tapwright/vision";
import type { Board } from "./board.ts";

export type Mode = "fill" | "cross";

export interface ModeSwitch {
  /** Undefined while the knob is between the two, or if neither side is plainly on. */
  mode: Mode | undefined;
  fill: Point;
  cross: Point;
  /** Its label may name the mode that a tap would choose. */
  isDoubtful?: boolean;
}

/** Beside a grid this many pixels wide, the icons are plain at half size. */
const LARGE_GRID = 700;
/** Up and down from between the icons, in their distance. */
const TRACK_SAMPLES = [-0.36, -0.33, -0.3, 0.3, 0.33];
/** How much stronger the other side's icon may be, as a share of the stronger's contrast. */
const MOST_INK_AGAINST_KNOB = { whenFill: 0.2, whenCross: 0.3 };
/** Below the grid, in its heights. */
const USUAL_REACH = 0.45;
/** In widths of the cross. */
const SQUARE = { mostOffLevel: 0.3, nearest: 1.4, furthest: 6, leastWidth: 0.6, mostWidth: 1.9 };

/** The active side has the knob, whose colour is not the track's, and its icon is usually the stronger. */
function activeSide(frame: Frame, cross: Icon, square: Icon): Mode | undefined {
  const [left, right] = [centreOf(cross.box), centreOf(square.box)];
  const span = Math.abs(right.x - left.x);
  // A round knob leaves the track bare above and below the halfway point.
  const track = medianOfColours(
    TRACK_SAMPLES.map((share) => colourAt(frame, { x: (left.x + right.x) / 2, y: left.y + share * span })),
  );
  const knobOnSquare = colourDistance(square.paper, track) - colourDistance(cross.paper, track);
  const inkOnSquare = (square.contrast - cross.contrast) / Math.max(square.contrast, cross.contrast);
  if (knobOnSquare > 4 && inkOnSquare > -MOST_INK_AGAINST_KNOB.whenFill) return "fill";
  if (knobOnSquare < -4 && inkOnSquare < MOST_INK_AGAINST_KNOB.whenCross) return "cross";
  return undefined;
}

/** A cross and a square side by side, below the board or else beside it. */
export function readSwitch(frame: Frame, board: Pick<Board, "lattice">): ModeSwitch | undefined {
  const grid = gridBox(board.lattice);
  if (grid.width > LARGE_GRID) {
    const found = readSwitch(halved(frame), { lattice: scaledLattice(board.lattice, 0.5) });
    const doubled = ({ x, y }: Point): Point => ({ x: x * 2, y: y * 2 });
    return found && { mode: found.mode, fill: doubled(found.fill), cross: doubled(found.cross) };
  }
  const [bottom, right] = [Math.ceil(grid.y + grid.height + 2), Math.ceil(grid.x + grid.width + 2)];
  const justBelow = { x: 0, y: bottom, width: frame.width, height: grid.height * USUAL_REACH };
  for (const origin of [
    justBelow,
    { ...justBelow, height: frame.height },
    { x: right, y: 0, width: frame.width, height: frame.height },
  ]) {
    if (origin.y > frame.height - 20 || origin.x > frame.width - 20) continue;
    const part = crop(frame, origin);
    const icons = findIcons(part);
    for (const cross of icons.filter(({ shape }) => shape === "cross")) {
      const size = cross.box.width;
      const square = icons.find(({ shape, box }) => {
        const [dx, dy] = [
          Math.abs(centreOf(box).x - centreOf(cross.box).x),
          Math.abs(centreOf(box).y - centreOf(cross.box).y),
        ];
        return (
          shape === "square" &&
          dy < size * SQUARE.mostOffLevel &&
          dx > size * SQUARE.nearest &&
          dx < size * SQUARE.furthest &&
          box.width > size * SQUARE.leastWidth &&
          box.width < size * SQUARE.mostWidth
        );
      });
      const inFrame = ({ box }: Icon): Point => ({ x: centreOf(box).x + origin.x, y: centreOf(box).y + origin.y });
      if (square) return { mode: activeSide(part, cross, square), fill: inFrame(square), cross: inFrame(cross) };
    }
  }
  return undefined;
}
