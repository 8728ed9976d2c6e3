import type { BotEvent } from "../../../base/events.ts";
import type { Point, Rect } from "../../../base/geometry.ts";
import type { Picture } from "./shell.ts";

export interface Overlay {
  boxes?: { box: Rect; label: string }[];
  paths?: Point[][];
}

const [SEEN, DONE] = ["#00c26e", "#ff2d87"];

export function overlayOf(events: BotEvent[]): Overlay {
  return {
    boxes: events.flatMap(boxesOf),
    paths: events.flatMap(pathsOf),
  };
}

function boxesOf(event: BotEvent): NonNullable<Overlay["boxes"]> {
  if (event.type === "state" && event.box) return [{ box: event.box, label: event.state }];
  const places = event.type === "miss" ? event.misses.flatMap((miss) => miss.places ?? []) : [];
  return places.map((box) => ({ box, label: "this one?" }));
}

function pathsOf(event: BotEvent): Point[][] {
  if (event.type !== "gesture") return [];
  if ("path" in event.gesture) return [event.gesture.path];
  return "at" in event.gesture ? [[event.gesture.at]] : [];
}

/** A canvas with no `width` gives way to the hint after it. */
export function clear(canvas: HTMLCanvasElement): void {
  canvas.removeAttribute("width");
}

/** A frame, with what was recognised boxed and each gesture drawn from its dot. */
export function draw(canvas: HTMLCanvasElement, { pixels }: Picture, { boxes = [], paths = [] }: Overlay): void {
  Object.assign(canvas, { width: pixels.width, height: pixels.height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const unit = Math.max(1, pixels.width / (canvas.clientWidth || pixels.width));
  context.putImageData(pixels, 0, 0);
  Object.assign(context, {
    lineWidth: 2 * unit,
    lineCap: "round",
    font: `bold ${12 * unit}px system-ui, sans-serif`,
    strokeStyle: SEEN,
  });
  for (const { box, label } of boxes) {
    context.strokeRect(box.x - 2 * unit, box.y - 2 * unit, box.width + 4 * unit, box.height + 4 * unit);
    context.fillStyle = SEEN;
    if (label)
      context.fillRect(box.x - 3 * unit, box.y - 18 * unit, context.measureText(label).width + 6 * unit, 16 * unit);
    context.fillStyle = "#00140a";
    context.fillText(label, box.x, box.y - 6 * unit);
  }
  Object.assign(context, { strokeStyle: DONE, fillStyle: DONE, lineWidth: 3 * unit });
  for (const path of paths) {
    context.beginPath();
    for (const { x, y } of path) context.lineTo(x, y);
    context.stroke();
    context.beginPath();
    context.arc(path[0].x, path[0].y, 5 * unit, 0, 7);
    context.fill();
  }
}
