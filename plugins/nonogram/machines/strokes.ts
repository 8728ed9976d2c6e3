import { runsWhere } from "tapwright/vision";
import type { Swipes } from "./conventions.ts";

export interface Cell {
  x: number;
  y: number;
}

/** The longest straight runs of passable cells and for each cell the run that it is in. */
function runsOf(
  width: number,
  height: number,
  isAcross: boolean,
  passable: (cell: Cell) => boolean,
): { runs: Cell[][]; runAt: number[] } {
  const runs: Cell[][] = [];
  const runAt: number[] = [];
  for (let line = 0; line < (isAcross ? height : width); line++) {
    let run: Cell[] | undefined;
    for (let along = 0; along < (isAcross ? width : height); along++) {
      const cell = isAcross ? { x: along, y: line } : { x: line, y: along };
      if (!passable(cell)) run = undefined;
      else if (run) run.push(cell);
      else {
        run = [cell];
        runs.push(run);
      }
      if (run) runAt[cell.y * width + cell.x] = runs.length - 1;
    }
  }
  return { runs, runAt };
}

/**
 * The fewest straight strokes that cover the `wanted` cells and cross only those and `done` ones. Each wanted cell
 * links its row's run to its column's, so this is a least vertex cover, found from a maximum matching (König).
 * Every stroke starts and ends on a cell that is still wanted, since one that starts on a marked cell may erase.
 */
export function fewestStrokes(
  width: number,
  height: number,
  wanted: readonly Cell[],
  done: (cell: Cell) => boolean,
): Cell[][] {
  const index = ({ x, y }: Cell): number => y * width + x;
  const left = new Set(wanted.map(index));
  const passable = (cell: Cell): boolean => left.has(index(cell)) || done(cell);
  const [across, down] = [runsOf(width, height, true, passable), runsOf(width, height, false, passable)];
  const links = across.runs.map((run) =>
    run.filter((cell) => left.has(index(cell))).map((cell) => down.runAt[index(cell)]),
  );
  const partner = down.runs.map(() => -1);
  const augment = (run: number, seen: Set<number>): boolean =>
    links[run].some((other) => {
      if (seen.has(other)) return false;
      seen.add(other);
      if (partner[other] >= 0 && !augment(partner[other], seen)) return false;
      partner[other] = run;
      return true;
    });
  const unmatched = [...links.keys()].filter((run) => !augment(run, new Set()));
  const reachable = new Set<number>();
  for (const run of unmatched) augment(run, reachable);
  const cover = [
    ...partner
      .flatMap((run, other) => (run >= 0 && !reachable.has(other) ? run : []))
      .sort((a, b) => a - b)
      .map((run) => across.runs[run]),
    ...[...reachable].sort((a, b) => a - b).map((other) => down.runs[other]),
  ];
  return cover.map((run) => {
    const isLeft = (cell: Cell): boolean => left.has(index(cell));
    const stroke = run.slice(run.findIndex(isLeft), run.findLastIndex(isLeft) + 1);
    for (const cell of stroke) left.delete(index(cell));
    return stroke;
  });
}

/** In many games a second stroke clears a cell, so these pass over no cell that is marked or that an earlier one marks. */
export function overBlanksOnly(strokes: Cell[][], isBlank: (cell: Cell) => boolean): Cell[][] {
  const taken = new Set<string>();
  return strokes.flatMap((stroke) => {
    const isFree = (i: number): boolean => isBlank(stroke[i]) && !taken.has(`${stroke[i].x},${stroke[i].y}`);
    const parts = runsWhere(stroke.length, isFree).map(([from, to]) => stroke.slice(from, to));
    for (const { x, y } of stroke) taken.add(`${x},${y}`);
    return parts;
  });
}

/** The path of a tap or swipe, and the cells that it should mark. */
export interface Stroke {
  path: Cell[];
  marks: Cell[];
}

/** The gestures that mark these runs of cells, in a game whose swipes do this. */
export function strokesFor(runs: Cell[][], swipes: Swipes): Stroke[] {
  const tapOn = (cell: Cell): Stroke => ({ path: [cell], marks: [cell] });
  return runs.flatMap((run) => {
    if (swipes === "paint") return { path: run, marks: run };
    return swipes === "ignored" || run.length < 3
      ? run.map(tapOn)
      : [{ path: run, marks: run.slice(1) }, tapOn(run[0])];
  });
}
