// Expectimax: the best move on average over where the next tiles may fall. A board is 16 ranks, 0 for empty.
type Direction = "left" | "right" | "up" | "down";

const ROWS = [0, 4, 8, 12].map((first) => [0, 1, 2, 3].map((step) => first + step));
const COLUMNS = [0, 1, 2, 3].map((first) => [0, 4, 8, 12].map((step) => first + step));
/** Each line's cells, from the wall that the tiles slide to. */
const LINES: Record<Direction, number[][]> = {
  left: ROWS,
  right: ROWS.map((row) => row.toReversed()),
  up: COLUMNS,
  down: COLUMNS.map((column) => column.toReversed()),
};
const DIRECTIONS = Object.keys(LINES) as Direction[];
const LOST = -1e7;

/** Undefined if nothing moves. */
function slid(board: number[], direction: Direction): number[] | undefined {
  const after = board.map(() => 0);
  for (const line of LINES[direction]) {
    let [next, open] = [0, 0];
    for (const cell of line) {
      const rank = board[cell];
      if (!rank) continue;
      const merges = rank === open;
      after[line[merges ? next - 1 : next++]] = merges ? rank + 1 : rank;
      open = merges ? 0 : rank;
    }
  }
  return after.some((rank, cell) => rank !== board[cell]) ? after : undefined;
}

/** Room and neighbours that match are good. Large tiles that are out of order are bad. */
function worthOf(board: number[]): number {
  let worth = 0;
  for (const line of [...ROWS, ...COLUMNS]) {
    let [rises, falls] = [0, 0];
    for (let i = 0; i < 4; i++) {
      const [rank, before] = [board[line[i]], board[line[i - 1] ?? line[i]]];
      worth += rank ? (i && rank === before ? 1000 : 0) - 10 * rank ** 3 : 300;
      if (rank > before) rises += rank ** 4 - before ** 4;
      else falls += before ** 4 - rank ** 4;
    }
    worth -= 40 * Math.min(rises, falls);
  }
  return worth;
}

function expected(board: number[], depth: number): number {
  if (!depth) return worthOf(board);
  const empties = [...board.keys()].filter((cell) => !board[cell]);
  const best = (next: number[]): number =>
    Math.max(
      LOST,
      ...DIRECTIONS.map((direction) => slid(next, direction)).map((after) =>
        after ? expected(after, depth - 1) : LOST,
      ),
    );
  return (
    empties.reduce((total, cell) => total + 0.9 * best(board.with(cell, 1)) + 0.1 * best(board.with(cell, 2)), 0) /
    empties.length
  );
}

/** Undefined if the game is lost. */
export function bestMove(tiles: number[]): Direction | undefined {
  const board = tiles.map((tile) => tile && Math.log2(tile));
  const depth = board.filter((rank) => !rank).length > 6 ? 1 : 2;
  const options = DIRECTIONS.flatMap((direction) => {
    const after = slid(board, direction);
    return after ? { direction, worth: expected(after, depth) } : [];
  });
  return options.sort((a, b) => b.worth - a.worth)[0]?.direction;
}
