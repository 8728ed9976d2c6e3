import { centreOf, type Rect } from "tapwright";
import type { Stage } from "tapwright/practice";
import { grown } from "tapwright/vision";
import { CELLS } from "./deal.ts";

export const THEMES = [
  {
    page: "#ffffff",
    ink: "#2c3c54",
    entered: "#1f66d0",
    thin: "#c3c9d6",
    related: "#e4ebf4",
    selected: "#b6d9fb",
    pencil: "#7b8598",
  },
  {
    page: "#16181f",
    ink: "#e8ecf4",
    entered: "#8dbbff",
    thin: "#424859",
    related: "#242937",
    selected: "#2a4a7c",
    pencil: "#8a93a8",
  },
];

export type Theme = (typeof THEMES)[number];

export const PRINTS = ["large", "large", "small and bold", "on discs"] as const;

export interface Sheet {
  answer: string;
  puzzle: string[];
  shown: string[];
  /** The pencil marks of each cell that has any. */
  notes: Map<number, number[]>;
}

export function boxOf(grid: Rect, cell: number): Rect {
  const pitch = grid.width / 9;
  return { x: grid.x + (cell % 9) * pitch, y: grid.y + Math.floor(cell / 9) * pitch, width: pitch, height: pitch };
}

export function drawSheet(
  stage: Stage,
  theme: Theme,
  grid: Rect,
  { shown, puzzle, notes }: Sheet,
  print: (typeof PRINTS)[number],
  selected?: number,
): void {
  const pitch = grid.width / 9;
  for (const cell of CELLS) {
    const rect = boxOf(grid, cell);
    const isRelated =
      selected !== undefined && (cell % 9 === selected % 9 || Math.floor(cell / 9) === Math.floor(selected / 9));
    if (isRelated) stage.box(rect, cell === selected ? theme.selected : theme.related);
    const isOnDisc = print === "on discs" && shown[cell] === "5";
    const isSmall = print === "small and bold";
    const ink = puzzle[cell] === "0" ? theme.entered : theme.ink;
    if (isOnDisc) stage.disc(centreOf(rect), pitch * 0.44, theme.entered);
    if (shown[cell] !== "0")
      stage.text(shown[cell], centreOf(rect), pitch * (isSmall ? 0.33 : 0.66), isOnDisc ? theme.page : ink, isSmall);
    for (const digit of shown[cell] === "0" && !isSmall ? (notes.get(cell) ?? []) : []) {
      const [column, row] = [(digit - 1) % 3, Math.floor((digit - 1) / 3)];
      stage.text(
        String(digit),
        { x: rect.x + (column + 0.6) * pitch * 0.31, y: rect.y + (row + 0.6) * pitch * 0.31 },
        pitch * 0.26,
        theme.pencil,
      );
    }
  }
  for (const [every, colour, half] of [
    [1, theme.thin, 1],
    [3, theme.ink, 2.5],
  ] as const) {
    for (let i = 0; i <= 9; i += every) {
      stage.box(grown({ ...grid, x: grid.x + i * pitch, width: 0 }, half), colour);
      stage.box(grown({ ...grid, y: grid.y + i * pitch, height: 0 }, half), colour);
    }
  }
}
