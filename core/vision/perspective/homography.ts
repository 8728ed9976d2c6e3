import type { Point } from "../../base/geometry.ts";
import { emptyPlane, type Plane } from "../plane.ts";

/** A sample reads the next pixel too, so it stays this far from the edge. */
const INSIDE_EDGE = 1.001;

/** Takes a point of a flat thing to where it shows in a picture. */
export type Projection = (point: Point) => Point;

/** Gauss-Jordan elimination on rows that end with their right-hand side. */
function solveLinear(rows: number[][]): number[] {
  for (let i = 0; i < rows.length; i++) {
    const pivot = rows.reduce((best, row, k) => (k > i && Math.abs(row[i]) > Math.abs(rows[best][i]) ? k : best), i);
    [rows[i], rows[pivot]] = [rows[pivot], rows[i]];
    for (const row of rows) {
      const factor = row[i] / rows[i][i];
      if (row !== rows[i]) for (let k = i; k < row.length; k++) row[k] -= factor * rows[i][k];
    }
  }
  return rows.map((row, i) => row[rows.length] / row[i]);
}

/** The perspective that best takes each first point to its second, by least squares. Under four pairs, or with `affine`, parallels stay parallel. */
export function fitProjection(
  pairs: readonly (readonly [Point, Point])[],
  affine: boolean = pairs.length < 4,
): Projection {
  const size = affine ? 6 : 8;
  const normal = Array.from({ length: size }, () => Array<number>(size + 1).fill(0));
  for (const [{ x, y }, to] of pairs) {
    for (const [terms, value] of [
      [[x, y, 1, 0, 0, 0, -x * to.x, -y * to.x], to.x],
      [[0, 0, 0, x, y, 1, -x * to.y, -y * to.y], to.y],
    ] as const) {
      for (let i = 0; i < size; i++)
        for (let k = 0; k <= size; k++) normal[i][k] += terms[i] * (k < size ? terms[k] : value);
    }
  }
  const [a, b, c, d, e, f, g = 0, h = 0] = solveLinear(normal);
  return ({ x, y }) => ({ x: (a * x + b * y + c) / (g * x + h * y + 1), y: (d * x + e * y + f) / (g * x + h * y + 1) });
}

export function sampleAt({ width, height, data }: Plane, atX: number, atY: number): number {
  const x = Math.min(width - INSIDE_EDGE, Math.max(0, atX - 0.5));
  const y = Math.min(height - INSIDE_EDGE, Math.max(0, atY - 0.5));
  const i = (y | 0) * width + (x | 0);
  const [across, down] = [x - (x | 0), y - (y | 0)];
  return (
    (data[i] * (1 - across) + data[i + 1] * across) * (1 - down) +
    (data[i + width] * (1 - across) + data[i + width + 1] * across) * down
  );
}

/** The four-sided patch with these corners, clockwise from its top left, as a square. For a patch as small as a cell. */
export function flattened(source: Plane, [a, b, c, d]: readonly Point[], side: number): Plane<Float32Array> {
  const patch = emptyPlane(side, side);
  for (let row = 0; row < side; row++) {
    const down = (row + 0.5) / side;
    const [leftX, leftY] = [a.x + (d.x - a.x) * down, a.y + (d.y - a.y) * down];
    const [stepX, stepY] = [(b.x + (c.x - b.x) * down - leftX) / side, (b.y + (c.y - b.y) * down - leftY) / side];
    for (let x = 0; x < side; x++)
      patch.data[row * side + x] = sampleAt(source, leftX + stepX * (x + 0.5), leftY + stepY * (x + 0.5));
  }
  return patch;
}
