import { centreOf, contains, grown, type Point, type Rect } from "../base/geometry.ts";
import type { Shape } from "../vision/drawing/scene.ts";

/** What answers to touch. A drag stays with the area where it began. */
export interface TouchArea {
  rect: Rect;
  onTap?(at: Point): void;
  onDrag?(at: Point, phase: "down" | "move" | "up"): void;
}

export interface ButtonLook {
  fill?: string;
  ink: string;
  /** A smaller second line. */
  note?: string;
}

/** Every practice screen is laid out this many units wide, whatever its pixels. */
export const STAGE_WIDTH = 1000;

/** One screen of a practice game as it is being laid out: what shows, and what answers to touch. */
export class Stage {
  readonly width: number = STAGE_WIDTH;
  shapes: Shape[] = [];
  #areas: TouchArea[] = [];

  constructor(readonly height: number) {}

  add(...shapes: Shape[]): void {
    this.shapes.push(...shapes);
  }

  /** Covers all that is there; nothing beneath answers any more. */
  cover(fill: string): void {
    this.add({ kind: "rect", x: 0, y: 0, width: this.width, height: this.height, fill });
    this.deaden();
  }

  deaden(): void {
    this.#areas = [];
  }

  box(rect: Rect, fill: string, radius = 0): void {
    this.add({ kind: "rect", ...rect, fill, radius });
  }

  disc({ x, y }: Point, radius: number, fill: string): void {
    this.box(grown({ x, y, width: 0, height: 0 }, radius), fill, radius);
  }

  text(text: string, { x, y }: Point, size: number, fill: string, bold = false): void {
    this.add({ kind: "text", text, x, y, size, fill, bold });
  }

  line(points: Point[], stroke: string, lineWidth: number): void {
    this.add({ kind: "path", points, stroke, lineWidth });
  }

  cross({ x, y }: Point, reach: number, colour: string, lineWidth: number): void {
    for (const side of [reach, -reach])
      this.line(
        [
          { x: x - side, y: y - reach },
          { x: x + side, y: y + reach },
        ],
        colour,
        lineWidth,
      );
  }

  /** A chevron that points left, and answers a tap near it. */
  chevron({ x, y }: Point, colour: string, onTap: () => void): void {
    this.line(
      [
        { x: x + 12, y: y - 24 },
        { x: x - 12, y },
        { x: x + 12, y: y + 24 },
      ],
      colour,
      7,
    );
    this.touch({ rect: grown({ x, y, width: 0, height: 0 }, 50), onTap });
  }

  button(label: string, rect: Rect, { fill, ink, note }: ButtonLook, onTap?: () => void): void {
    const { x, y } = centreOf(rect);
    const size = Math.min(44, rect.height * 0.48);
    if (fill) this.box(rect, fill, rect.height / 2);
    this.text(label, { x, y: note ? y - size * 0.5 : y }, size, ink, true);
    if (note) this.text(note, { x, y: y + size * 0.65 }, size * 0.7, ink);
    if (onTap) this.touch({ rect, onTap });
  }

  /** The place of a wide button centred across the screen. */
  wide(y: number): Rect {
    return { x: 130, y: y - 60, width: this.width - 260, height: 120 };
  }

  touch(area: TouchArea): void {
    this.#areas.push(area);
  }

  areaAt(point: Point): TouchArea | undefined {
    return this.#areas.findLast(({ rect }) => contains(rect, point));
  }
}
