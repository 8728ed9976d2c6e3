import { puzzleFromClues, solve } from "tapwright/nonogram";
import { box } from "../pictures.js";
import { FONTS, line, range, text } from "./damage.js";

const THEMES = [
  { paper: "#ffffff", cell: "#ffffff", ink: "#222233", rule: "#c4c8d0", thick: "#303848", fill: "#30405c" },
  { paper: "#15171d", cell: "#1d2029", ink: "#eeeeee", rule: "#444a5a", thick: "#98a0b0", fill: "#58a0f0" },
  { paper: "#f3e8cf", cell: "#faf3e2", ink: "#50300f", rule: "#c0a880", thick: "#7a5020", fill: "#a8501c" },
];
export const STYLES = [
  "plain",
  "clues after",
  "four sides",
  "ruler",
  "struck through",
  "pale",
  "grey blanks",
  "highlight",
  "discs",
  "stars",
  "apart",
  "no border",
  "tiny",
];

const clueOf = (cells) => (cells.match(/#+/g) ?? []).map(({ length }) => length);
const columnsOf = (rows) => range(rows[0].length).map((x) => rows.map((row) => row[x]).join(""));

function deal(random, width, height) {
  for (;;) {
    const answer = range(height).map(() =>
      range(width)
        .map(() => (random.chance(0.66) ? "#" : "."))
        .join(""),
    );
    const [rows, columns] = [answer.map(clueOf), columnsOf(answer).map(clueOf)];
    if (solve(puzzleFromClues(rows, columns)).solutions === 1) return { answer, rows, columns };
  }
}

export function drawNonogram(random, style) {
  const [width, height] = style === "tiny" ? [7, 3] : [random.pick([5, 8, 10, 15]), random.pick([6, 10, 12])];
  const { answer, rows, columns } = deal(random, width, height);
  const theme =
    style === "grey blanks" ? { ...THEMES[0], cell: "#d0d0d0", rule: "#909090", fill: "#1020e0" } : random.pick(THEMES);
  const finishes = style === "struck through" || style === "pale";
  const played = finishes || style === "discs" || random.chance(0.6) ? 0.4 : 0;
  const cells = answer.map((row, y) =>
    [...row]
      .map((cell) => (random.chance(finishes && y % 3 === 0 ? 1 : played) ? cell.replace(".", "x") : "."))
      .join(""),
  );
  const pitch = random.int(28, 46);
  const [across, down] = [rows, columns].map((side) => Math.max(1, ...side.map(({ length }) => length)));
  const [left, top] = style === "clues after" ? [pitch, pitch] : [(across + 1) * pitch, (down + 1) * pitch];
  const [right, bottom] = [left + width * pitch, top + height * pitch];
  const shapes = [box(left, top, right - left, bottom - top, style === "apart" ? theme.paper : theme.cell)];
  if (style === "highlight")
    shapes.push(
      box(pitch, top + pitch, right - pitch, pitch, "rgba(120,200,90,0.3)"),
      box(left + 2 * pitch, pitch, pitch, bottom - pitch, "rgba(120,200,90,0.3)"),
    );

  const write = (clue, marks, placeOf) => {
    const isDone = finishes && String(clueOf(marks)) === String(clue);
    const numbers = clue.length ? clue : [0];
    for (const [i, number] of numbers.entries()) {
      for (const [x, y] of placeOf(i, numbers.length)) {
        shapes.push(text(number, x, y, pitch * 0.56, isDone && style === "pale" ? `${theme.ink}38` : theme.ink));
        if (isDone && style === "struck through")
          shapes.push(
            line(
              [
                [x - pitch * 0.3, y],
                [x + pitch * 0.3, y],
              ],
              theme.ink,
              1.5,
            ),
          );
      }
    }
  };
  const depths = (start, end, i, count) => [
    ...(style === "clues after" ? [] : [start - (count - i - 0.5) * pitch]),
    ...(style === "clues after" || style === "four sides" ? [end + (i + 0.5) * pitch] : []),
  ];
  for (const [y, clue] of rows.entries())
    write(clue, cells[y], (i, count) => depths(left, right, i, count).map((x) => [x, top + (y + 0.5) * pitch]));
  for (const [x, clue] of columns.entries())
    write(clue, columnsOf(cells)[x], (i, count) =>
      depths(top, bottom, i, count).map((y) => [left + (x + 0.5) * pitch, y]),
    );

  for (const [row, marks] of cells.entries()) {
    for (const [column, mark] of [...marks].entries()) {
      const [x, y] = [left + (column + 0.5) * pitch, top + (row + 0.5) * pitch];
      const square = (half, fill, radius) => box(x - half, y - half, 2 * half, 2 * half, fill, radius);
      const arm = pitch * 0.22;
      if (style === "apart")
        shapes.push(square(pitch * 0.44, theme.rule, 3), square(pitch * 0.44 - 1.5, theme.cell, 2));
      if (mark === "#") shapes.push(square(pitch * (style === "apart" ? 0.44 : 0.5), theme.fill));
      else if (mark === "x" && style === "discs")
        shapes.push(
          square(pitch * 0.3, theme.rule, pitch),
          line(
            [
              [x - arm / 2, y],
              [x + arm / 2, y],
            ],
            theme.cell,
            3,
          ),
        );
      else if (mark === "x")
        shapes.push(
          ...[arm, -arm].map((side) =>
            line(
              [
                [x - side, y - arm],
                [x + side, y + arm],
              ],
              theme.ink,
              pitch / 14,
            ),
          ),
        );
      else if (style === "stars" && random.chance(0.08)) {
        const points = range(10).map((i) => ({
          x: x + Math.sin(i * 0.628) * pitch * (i % 2 ? 0.17 : 0.32),
          y: y - Math.cos(i * 0.628) * pitch * (i % 2 ? 0.17 : 0.32),
        }));
        shapes.push({ kind: "path", points, closed: true, fill: "#ffc820" });
      } else if (style === "ruler" && row === height - 1 && column % 5 === 4)
        shapes.push(text(column + 1, x + pitch * 0.15, y + pitch * 0.18, pitch * 0.42, theme.thick));
    }
  }
  const boxes = style === "four sides" ? [across, down] : [0, 0];
  const ruleAt = (i, last) => {
    if (style === "no border" && (i === 0 || i === last)) return [0];
    return i % 5 === 0 || i === last ? [2, theme.thick] : [1, theme.rule];
  };
  for (let x = -boxes[0]; x <= width + boxes[0] && style !== "apart"; x++)
    shapes.push(
      box(
        left + x * pitch - 1,
        top - boxes[1] * pitch,
        ruleAt(x, width)[0],
        (height + 2 * boxes[1]) * pitch,
        ruleAt(x, width)[1],
      ),
    );
  for (let y = -boxes[1]; y <= height + boxes[1] && style !== "apart"; y++)
    shapes.push(
      box(
        left - boxes[0] * pitch,
        top + y * pitch - 1,
        (width + 2 * boxes[0]) * pitch,
        ruleAt(y, height)[0],
        ruleAt(y, height)[1],
      ),
    );
  const [moreX, moreY] = style === "clues after" || style === "four sides" ? [across, down] : [0, 0];
  const options = {
    width: right + (moreX + 1) * pitch,
    height: bottom + (moreY + 2) * pitch,
    paper: theme.paper,
    font: random.pick(FONTS),
  };
  return {
    shapes,
    options,
    area: { x: left, y: top, width: right - left, height: bottom - top },
    truth: { rows, columns, cells },
  };
}
