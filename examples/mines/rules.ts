// Minesweeper's rules. They know nothing of screens.
import type { Cells } from "tapwright";

export const COVERED = "#";

/** So many mines lie among these cells. */
interface Constraint {
  cells: number[];
  mines: number;
}

function neighboursOf(cell: number, { columns, rows }: Cells): number[] {
  const [x, y] = [cell % columns, Math.floor(cell / columns)];
  const near = (at: number, count: number): number[] => [at - 1, at, at + 1].filter((i) => i >= 0 && i < count);
  return near(y, rows).flatMap((row) => near(x, columns).map((column) => row * columns + column));
}

function constraintsOf(board: Cells): Constraint[] {
  const { cells } = board;
  return cells.flatMap((name, cell) =>
    name === COVERED
      ? []
      : { cells: neighboursOf(cell, board).filter((other) => cells[other] === COVERED), mines: Number(name) },
  );
}

/** The game opens all round a blank, and no number is more than the covered cells round it. */
export function isPossible(board: Cells): boolean {
  return constraintsOf(board).every(({ cells, mines }) => (mines ? mines <= cells.length : !cells.length));
}

/** Settles each cell that one constraint decides. False on a contradiction. */
function propagate(constraints: Constraint[], isMine: Map<number, boolean>): boolean {
  for (let settled = -1; settled < isMine.size; ) {
    settled = isMine.size;
    for (const { cells, mines } of constraints) {
      const open = cells.filter((cell) => !isMine.has(cell));
      const left = mines - cells.filter((cell) => isMine.get(cell)).length;
      if (left < 0 || left > open.length) return false;
      if (left === 0 || left === open.length) for (const cell of open) isMine.set(cell, left > 0);
    }
  }
  return true;
}

/** Whether mines can be laid in `order`'s cells so that every constraint holds. */
function canLay(constraints: Constraint[], isMine: Map<number, boolean>, order: number[]): boolean {
  if (!propagate(constraints, isMine)) return false;
  const cell = order.find((other) => !isMine.has(other));
  return (
    cell === undefined || [false, true].some((mine) => canLay(constraints, new Map(isMine).set(cell, mine), order))
  );
}

/** The cells that constraints link to this one, nearest first. */
function linkedTo(cell: number, constraints: Constraint[]): number[] {
  const linked = new Set([cell]);
  for (const member of linked)
    for (const { cells } of constraints) if (cells.includes(member)) for (const other of cells) linked.add(other);
  return [...linked];
}

/** The covered cells that cannot be mines. `total` is how many the board has, if that is known. */
export function safeCells(board: Cells, total?: number): number[] {
  const covered = [...board.cells.keys()].filter((cell) => board.cells[cell] === COVERED);
  // The first tap is always safe.
  if (covered.length === board.cells.length) return [(board.rows >> 1) * board.columns + (board.columns >> 1)];
  const numbers = constraintsOf(board).filter(({ cells }) => cells.length);
  const all = total === undefined ? numbers : [...numbers, { cells: covered, mines: total }];
  const known = new Map<number, boolean>();
  if (!propagate(all, known)) return [];
  const plain = covered.filter((cell) => known.get(cell) === false);
  if (plain.length) return plain;
  const open = all
    .map(({ cells, mines }) => ({
      cells: cells.filter((cell) => !known.has(cell)),
      mines: mines - cells.filter((cell) => known.get(cell)).length,
    }))
    .filter(({ cells }) => cells.length);
  // Cells beside numbers are laid first, since the rest are all alike.
  const edge = [...new Set(numbers.flatMap(({ cells }) => cells))].filter((cell) => !known.has(cell));
  const orderFrom = (cell: number): number[] => (total === undefined ? linkedTo(cell, open) : edge);
  const mayBeMine = (cell: number): boolean => canLay(open, new Map([[cell, true]]), orderFrom(cell));
  return covered.filter((cell) => !known.has(cell) && !mayBeMine(cell));
}
