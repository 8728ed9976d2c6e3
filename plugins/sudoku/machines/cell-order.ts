import { placeOf } from "../reader/places.ts";
import type { SeenGrid } from "../reader/read-grid.ts";

/** Within reach of a cell that swells, or lit by its highlight. */
export function isNear(a: number, b: number): boolean {
  const [across, down] = [Math.abs(placeOf(a).x - placeOf(b).x), Math.abs(placeOf(a).y - placeOf(b).y)];
  return across === 0 || down === 0 || Math.max(across, down) < 3;
}

/** Each far from the one before, while any is. */
export function farApart(cells: number[]): number[] {
  const left = [...cells];
  const order = left.splice(0, 1);
  while (left.length) {
    const far = left.findIndex((cell) => !isNear(cell, order[order.length - 1]));
    order.push(...left.splice(Math.max(0, far), 1));
  }
  return order;
}

export function rotated<T>(items: T[], by: number): T[] {
  const first = by % items.length;
  return [...items.slice(first), ...items.slice(0, first)];
}

export function blanksIn({ givens }: SeenGrid): number[] {
  return [...givens].flatMap((digit, cell) => (digit === "0" ? cell : []));
}
