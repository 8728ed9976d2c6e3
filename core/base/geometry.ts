/** From the top left, rightwards and down. */
export interface Point {
  x: number;
  y: number;
}

/** In pixels, unless said otherwise. */
export interface Size {
  width: number;
  height: number;
}

/** Its point is its top left corner. */
export interface Rect extends Point, Size {}

export function areaOf({ width, height }: Size): number {
  return width * height;
}

/** Between two boxes along one axis, or 0 where they overlap. */
export function gapBetween(a: Rect, b: Rect, axis: "x" | "y"): number {
  const size = axis === "x" ? "width" : "height";
  return Math.max(0, a[axis] - b[axis] - b[size], b[axis] - a[axis] - a[size]);
}

/** Row by row, and from left to right. */
export function inReadingOrder({ box: a }: { box: Rect }, { box: b }: { box: Rect }): number {
  const down = centreOf(a).y - centreOf(b).y;
  return Math.abs(down) > Math.min(a.height, b.height) / 2 ? down : a.x - b.x;
}

/** Where to tap a box. */
export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The right and bottom edges are outside. */
export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

/** A negative margin shrinks. */
export function grown(rect: Rect, marginX: number, marginY: number = marginX): Rect {
  return {
    x: rect.x - marginX,
    y: rect.y - marginY,
    width: rect.width + 2 * marginX,
    height: rect.height + 2 * marginY,
  };
}

export function union(a: Rect, b: Rect): Rect {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** Of no size, if they do not meet. */
export function intersection(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

export function overlapArea(a: Rect, b: Rect): number {
  const both = union(a, b);
  return Math.max(0, a.width + b.width - both.width) * Math.max(0, a.height + b.height - both.height);
}

/** The same box in a picture of another size. */
export function scaled({ x, y, width, height }: Rect, factor: number): Rect {
  return { x: x * factor, y: y * factor, width: width * factor, height: height * factor };
}

/** The whole pixels of `rect` that lie in an image; at least one. */
export function clipped(rect: Rect, size: Size): Rect {
  const x = clamp(Math.round(rect.x), 0, size.width - 1);
  const y = clamp(Math.round(rect.y), 0, size.height - 1);
  return {
    x,
    y,
    width: clamp(Math.round(rect.x + rect.width), x + 1, size.width) - x,
    height: clamp(Math.round(rect.y + rect.height), y + 1, size.height) - y,
  };
}

/** In a straight line. */
export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The nearest value from `low` to `high`. */
export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}
