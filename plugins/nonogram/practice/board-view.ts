import { centreOf, type Point, type Rect } from "tapwright";
import type { Stage } from "tapwright/practice";
import { grown, sum } from "tapwright/vision";
import type { Level } from "./level.ts";
import type { Look } from "./look.ts";

const RIGHT_MARGIN = 22;
const TAB_DEPTH = 215;
const DIGIT_WIDTH = 0.6;

function spokes(stage: Stage, { x, y }: Point, reach: number): void {
  for (const angle of [0.5, 1 / 6, 5 / 6].map((turn) => turn * Math.PI)) {
    const [dx, dy] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
    stage.line(
      [
        { x: x - dx, y: y - dy },
        { x: x + dx, y: y + dy },
      ],
      "#38c4dc",
      reach / 3.5,
    );
  }
}

function star(stage: Stage, { x, y }: Point, reach: number): void {
  const points = Array.from({ length: 10 }, (_, i) => ({
    x: x + Math.sin((i * Math.PI) / 5) * reach * (i % 2 ? 0.5 : 1),
    y: y - Math.cos((i * Math.PI) / 5) * reach * (i % 2 ? 0.5 : 1),
  }));
  stage.add({ kind: "path", points, closed: true, fill: "#ffd23e" });
}

/** Which numbers of a clue have their block fully filled. */
function spentNumbers(level: Level, line: number): boolean[] {
  const blocks = level
    .cellsOf(line)
    .map((cell) => (level.answer[cell] === "#" ? level.marks[cell] : " "))
    .join("")
    .split(" ")
    .filter(Boolean);
  return blocks.map((block) => /^#+$/.test(block));
}

function drawClue(stage: Stage, level: Level, look: Look, line: number, grid: Rect): void {
  const pitch = grid.width / level.size;
  const isRow = line < level.size;
  const at = (line % level.size) * pitch;
  const tab = isRow
    ? { x: 14, y: grid.y + at + 2, width: grid.x - 22, height: pitch - 4 }
    : { x: grid.x + at + 2, y: grid.y - TAB_DEPTH - 8, width: pitch - 4, height: TAB_DEPTH };
  const isFrozen = level.frozen.has(line);
  if (isFrozen) stage.box(tab, "#e1f8fb", 7);
  else if (look.hasTabs) stage.box(tab, level.isFinished(line) ? look.page : look.tab, 7);
  const size = Math.min(46, pitch * look.digitSize);
  const end = isRow
    ? { x: tab.x + tab.width - size * 0.35, y: centreOf(tab).y }
    : { x: centreOf(tab).x, y: tab.y + tab.height - size * 0.7 };
  if (isFrozen) {
    spokes(stage, { ...end, x: end.x - (isRow ? size * 0.6 : 0) }, size * 0.5);
    return;
  }
  const numbers = level.clues[line].length ? level.clues[line].map(String) : ["0"];
  const spent = spentNumbers(level, line);
  // A crowded clue is set smaller to fit its tab.
  const needed = isRow ? sum(numbers.map((number) => number.length * DIGIT_WIDTH + look.space)) : numbers.length * 1.15;
  const fitted = Math.min(size, (isRow ? tab.width - 10 : TAB_DEPTH - 10) / needed);
  for (let i = numbers.length - 1; i >= 0; i--) {
    const width = numbers[i].length * DIGIT_WIDTH * fitted;
    stage.text(
      numbers[i],
      isRow ? { x: end.x - width / 2, y: end.y } : { ...end },
      fitted,
      spent[i] === false ? look.digit : look.spent,
    );
    if (isRow) end.x -= width + look.space * fitted;
    else end.y -= fitted * 1.15;
  }
}

/** Draws the grid with its clues, and returns where the cells are. `flashing` lines were just finished. */
export function drawBoard(stage: Stage, level: Level, look: Look, shift: number, flashing: number[] = []): Rect {
  const side = stage.width - look.gridLeft - RIGHT_MARGIN;
  const grid = { x: look.gridLeft, y: look.gridTop + shift, width: side, height: side };
  const { size } = level;
  const pitch = side / size;
  const lit = new Set(flashing.flatMap((line) => level.cellsOf(line)));
  for (const line of level.clues.keys()) drawClue(stage, level, look, line, grid);
  stage.box(grid, look.cell);
  level.marks.forEach((mark, cell) => {
    const box = {
      x: grid.x + (cell % size) * pitch,
      y: grid.y + Math.floor(cell / size) * pitch,
      width: pitch,
      height: pitch,
    };
    if (lit.has(cell) || mark === "#") stage.box(box, lit.has(cell) ? look.flash : look.fill);
    if (mark === "x") stage.cross(centreOf(box), pitch * 0.22, look.fill, Math.max(2.5, pitch * 0.06));
    else if (mark === "." && level.stars.has(cell)) star(stage, centreOf(box), pitch * 0.4);
  });
  for (const [every, colour, half] of [
    [1, look.thin, 1],
    [5, look.thick, 2.5],
  ] as const) {
    for (let i = 0; i <= size; i += every) {
      stage.box(grown({ ...grid, x: grid.x + i * pitch, width: 0 }, half), colour);
      stage.box(grown({ ...grid, y: grid.y + i * pitch, height: 0 }, half), colour);
    }
  }
  return grid;
}
