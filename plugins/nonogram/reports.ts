import { centreOf, type Point, type Rect, type Report, type Shape } from "tapwright";
import { cellBox, gridBox, grown, pitchOf } from "tapwright/vision";
import type { Clue } from "./engine/index.ts";
import type { Board } from "./reader/board.ts";
import { puzzleOf } from "./reader/board.ts";
import type { Menu } from "./reader/menus.ts";
import type { ModeSwitch } from "./reader/switch.ts";

const HIGHLIGHT = "#e6007e";
const GLYPHS: Record<string, string> = { "#": "██", x: "╳ ", ".": "· ", "?": "? " };

/** Two characters a cell, so that a board looks square in a terminal. */
export function boardRows(cells: readonly string[]): string[] {
  return cells.map((row) => [...row].map((cell) => GLYPHS[cell] ?? cell + cell).join(""));
}

const tenth = (value: number): number => Math.round(value * 10) / 10;
const outline = (rect: Rect, lineWidth: number): Shape => ({ kind: "rect", ...rect, stroke: HIGHLIGHT, lineWidth });
const caption = (text: string, at: Point, size: number): Shape => ({
  kind: "text",
  text,
  ...at,
  size,
  fill: HIGHLIGHT,
  stroke: "#ffffff",
  lineWidth: size / 5,
  bold: true,
});

/** Each line's clue, such as "3 1", or in colour "3a 1b". */
function cluesAsText(board: Board): { rows: string[]; columns: string[] } {
  const { rows, columns, colours } = puzzleOf(board);
  const textOf = (clue: Clue | null): string =>
    clue
      ? clue.map(({ length, colour }) => length + (board.inColour ? colours[colour].letter : "")).join(" ") || "0"
      : "?";
  return { rows: rows.map(textOf), columns: columns.map(textOf) };
}

/** Each cell's state as a dot or a ring, and each clue as read, written just inside the grid. */
function annotations(board: Board, modeSwitch?: ModeSwitch): Shape[] {
  const { lattice, cells } = board;
  const { rows, columns } = cluesAsText(board);
  const [grid, pitch] = [gridBox(lattice), pitchOf(lattice)];
  const size = Math.min(pitch * 0.5, grid.width / 25);
  const marks = cells.flatMap((row, y) =>
    [...row].flatMap((cell, x): Shape[] =>
      cell === "."
        ? []
        : [
            {
              kind: "rect",
              ...grown(cellBox(lattice, { x, y }), -pitch * 0.36),
              radius: pitch,
              lineWidth: pitch / 16,
              ...("x?".includes(cell) ? { stroke: "#ff9100" } : { fill: "#00c853" }),
            },
          ],
    ),
  );
  const rowClues = rows.map((clue, y) => ({
    ...caption(clue, { x: grid.x + size / 2, y: centreOf(cellBox(lattice, { x: 0, y })).y }, size),
    align: "left" as const,
  }));
  const columnClues = columns.flatMap((clue, x) =>
    clue
      .split(" ")
      .map((number, i) =>
        caption(
          number,
          { x: centreOf(cellBox(lattice, { x, y: 0 })).x, y: grid.y + grid.height + size * (i + 0.8) },
          size,
        ),
      ),
  );
  const knob = modeSwitch?.mode
    ? [outline(grown({ ...modeSwitch[modeSwitch.mode], width: 0, height: 0 }, size * 2), size / 6)]
    : [];
  return [outline(grid, Math.max(1, size / 8)), ...marks, ...rowClues, ...columnClues, ...knob];
}

function cluesOf({ rows, columns, inColour }: Board): object {
  if (!inColour) return { rows, columns };
  const lettered = (clue: Clue | null): object | null =>
    clue?.map(({ length, colour }) => ({ length, colour: inColour.colours[colour].letter })) ?? null;
  return {
    palette: Object.fromEntries(inColour.colours.slice(1).map(({ letter, rgb }) => [letter, rgb])),
    rows: inColour.rows.map(lettered),
    columns: inColour.columns.map(lettered),
  };
}

export function boardReport(board: Board, modeSwitch?: ModeSwitch): Report {
  const { cells } = board;
  const { rows, columns } = cluesAsText(board);
  const grid = Object.fromEntries(Object.entries(gridBox(board.lattice)).map(([key, value]) => [key, tenth(value)]));
  const heading = `A ${columns.length}x${rows.length} board${modeSwitch?.mode ? `, with the switch on ${modeSwitch.mode}` : ""}.`;
  return {
    fields: {
      screen: "board",
      width: columns.length,
      height: rows.length,
      ...cluesOf(board),
      grid,
      cells,
      mode: modeSwitch?.mode,
    },
    text: () =>
      [
        heading,
        ...boardRows(cells).map((row, y) => `${row}  ${rows[y]}`),
        `Columns: ${columns.join(", ")}`,
        ...(board.inColour?.colours.slice(1).map(({ letter, rgb }) => `${letter} is ${rgb}`) ?? []),
      ].join("\n"),
    drawing: () => ({ shapes: annotations(board, modeSwitch) }),
  };
}

export function menuReport(menu: Menu): Report {
  const lines = menu.buttons();
  const buttons = lines.map(({ text, box }) => ({
    text,
    x: Math.round(centreOf(box).x),
    y: Math.round(centreOf(box).y),
  }));
  const size = Math.min(menu.frame.width, menu.frame.height) / 30;
  return {
    fields: { screen: menu.name, buttons },
    text: () =>
      [`No board; the screen is ${menu.name}.`, ...buttons.map(({ text, x, y }) => `  "${text}" at ${x},${y}`)].join(
        "\n",
      ),
    drawing: () => ({
      shapes: [
        caption(menu.name, { x: menu.frame.width / 2, y: size }, size * 1.4),
        ...lines.flatMap(({ text, box }) => [
          outline(grown(box, size / 4), size / 8),
          caption(text, { x: centreOf(box).x, y: box.y - size }, size),
        ]),
      ],
    }),
  };
}

/** The answer, over the board in its screenshot. */
export function answerShapes({ lattice, inColour }: Board, answer: readonly string[]): Shape[] {
  const inset = -pitchOf(lattice) * 0.1;
  return answer.flatMap((row, y) =>
    [...row].flatMap((cell, x): Shape[] =>
      cell !== "."
        ? [
            {
              kind: "rect",
              ...grown(cellBox(lattice, { x, y }), inset),
              fill: inColour?.colours.find(({ letter }) => letter === cell)?.rgb ?? "rgba(230,0,126,0.8)",
            },
          ]
        : [],
    ),
  );
}
