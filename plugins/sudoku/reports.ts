import type { Point, Report, Shape } from "tapwright";
import { distance, fitProjection, type Lattice, meshOf } from "tapwright/vision";
import { cornersOf } from "./reader/places.ts";
import type { SeenGrid } from "./reader/read-grid.ts";

const SHEET_PITCH = 60;
export const SHEET_SIDE: number = 10 * SHEET_PITCH;

export function gridRows(digits: string): string[] {
  const rows = (digits.replaceAll("0", "·").match(/.{9}/g) as string[]).map((row) =>
    (row.match(/.../g) as string[]).map((three) => [...three].join(" ")).join(" │ "),
  );
  return rows.flatMap((row, i) => (i === 3 || i === 6 ? ["──────┼───────┼──────", row] : row));
}

/** Digits laid into their cells, each turned and foreshortened as its cell is. */
function digitShapes(
  lattice: Lattice,
  digits: string,
  fill: string,
  size = 0.68,
  at: Point = { x: 0.5, y: 0.5 },
): Shape[] {
  return [...digits].flatMap((text, cell): Shape[] => {
    if (text === "0") return [];
    const corners = cornersOf(lattice, cell);
    const project = fitProjection(
      [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
      ].map(([x, y], i) => [{ x, y }, corners[i]]),
      true,
    );
    const [origin, across, down] = [at, { ...at, x: at.x + 0.01 }, { ...at, y: at.y + 0.01 }].map(project);
    return [
      {
        kind: "text",
        text,
        x: 0,
        y: 0,
        size: size * 100,
        fill,
        bold: true,
        matrix: [across.x - origin.x, across.y - origin.y, down.x - origin.x, down.y - origin.y, origin.x, origin.y],
      },
    ];
  });
}

function meshShapes(lattice: Lattice, stroke: string, lineWidth: number): Shape[] {
  const mesh = meshOf(lattice);
  const lines = [mesh, mesh.map((_, column) => mesh.map((row) => row[column]))];
  return lines.flatMap((side) =>
    side.map((points, i): Shape => ({ kind: "path", points, stroke, lineWidth: i % 3 ? lineWidth : lineWidth * 3 })),
  );
}

export function gridReport({ givens, lattice }: SeenGrid): Report {
  return {
    fields: { givens, corners: cornersOf(lattice, 0, 9).map(({ x, y }) => [Math.round(x), Math.round(y)]) },
    text: () => gridRows(givens).join("\n"),
    drawing: () => ({
      shapes: [
        ...meshShapes(lattice, "#00a860", distance(cornersOf(lattice, 0)[0], cornersOf(lattice, 0)[1]) / 60),
        ...digitShapes(lattice, givens, "#d4006a", 0.4, { x: 0.8, y: 0.76 }),
      ],
    }),
  };
}

/** The solved digits on the puzzle's own picture, or with none, the whole puzzle on a sheet. */
export function answerShapes(givens: string, answer: string, photographed?: Lattice): Shape[] {
  const lines = Array.from({ length: 10 }, (_, i) => (i + 0.5) * SHEET_PITCH);
  const lattice = photographed ?? { xs: lines, ys: lines };
  const solved = digitShapes(
    lattice,
    [...answer].map((digit, cell) => (givens[cell] === "0" ? digit : "0")).join(""),
    "#d4006a",
  );
  return photographed
    ? solved
    : [...meshShapes(lattice, "#222222", 1), ...digitShapes(lattice, givens, "#222222"), ...solved];
}
