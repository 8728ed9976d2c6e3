// Runs in a browser too, so it imports only types.
import type { Point, Rect, Size } from "../../base/geometry.ts";

interface Paint {
  fill?: string;
  stroke?: string;
  lineWidth?: number;
}

/** Something to draw. Colours are CSS, and text is centred on its point. */
export type Shape =
  | ({ kind: "rect"; radius?: number | number[] } & Rect & Paint)
  | ({ kind: "path"; points: Point[]; closed?: boolean } & Paint)
  | ({
      kind: "text";
      text: string;
      size: number;
      bold?: boolean;
      align?: "left" | "center" | "right";
      matrix?: [number, number, number, number, number, number];
    } & Point &
      Paint);

/** A picture as plain data, drawn the same in process and in a page. */
export interface Scene extends Size {
  /** Pixels per unit of the shapes' coordinates. */
  scale: number;
  font: string;
  shapes: Shape[];
}

/** A digit's height as a share of its font's size; text is centred on it. */
const DIGIT_HEIGHT = 0.72;

export function paint(context: CanvasRenderingContext2D, { scale, font, shapes }: Scene): void {
  context.save();
  context.scale(scale, scale);
  const base = context.getTransform();
  context.lineCap = "round";
  context.lineJoin = "round";
  for (const shape of shapes) {
    if (shape.fill) context.fillStyle = shape.fill;
    if (shape.stroke) {
      context.strokeStyle = shape.stroke;
      context.lineWidth = shape.lineWidth ?? 1;
    }
    if (shape.kind === "text") {
      context.font = `${shape.size.toFixed(2)}px "${font}-${shape.bold ? "bold" : "plain"}"`;
      context.textAlign = shape.align ?? "center";
      const baseline = shape.y + (shape.size * DIGIT_HEIGHT) / 2;
      if (shape.matrix) context.transform(...shape.matrix);
      if (shape.stroke) context.strokeText(shape.text, shape.x, baseline);
      if (shape.fill) context.fillText(shape.text, shape.x, baseline);
      if (shape.matrix) context.setTransform(base);
    } else if (shape.kind === "rect" && shape.fill && !shape.radius && !shape.stroke) {
      context.fillRect(shape.x, shape.y, shape.width, shape.height);
    } else {
      context.beginPath();
      if (shape.kind === "rect") context.roundRect(shape.x, shape.y, shape.width, shape.height, shape.radius ?? 0);
      else for (const { x, y } of shape.points) context.lineTo(x, y);
      if (shape.kind === "path" && shape.closed) context.closePath();
      if (shape.fill) context.fill();
      if (shape.stroke) context.stroke();
    }
  }
  context.restore();
}
