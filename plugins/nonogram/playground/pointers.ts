// Tells a stroke from a pan and a pinch.
import type { Viewport } from "./viewport.ts";

export interface Brush {
  start(cell: number, isCross: boolean): void;
  moveTo(cell: number): void;
  end(): void;
  /** A second finger came down, so the first was no stroke. */
  cancel(): void;
}

/** In pixels. A finger that has moved less is still a tap. */
const TAP_SLOP = 8;
const WHEEL_ZOOM = 0.002;

export function cellAt(target: EventTarget | null): number | undefined {
  const index = (target as HTMLElement | null)?.dataset?.cell;
  return index === undefined ? undefined : Number(index);
}

const apart = (a: PointerEvent, b: PointerEvent): number => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** A mouse always paints. A finger pans a board that does not fit, and paints one that does. Two fingers zoom. */
export function watchPointers(frame: HTMLElement, viewport: Viewport, brush: Brush): void {
  const down = new Map<number, PointerEvent>();
  let first: PointerEvent;
  let doing: "undecided" | "painting" | "moving" = "moving";
  const paintFrom = (event: PointerEvent): void => {
    const cell = cellAt(event.target);
    doing = cell === undefined ? "moving" : "painting";
    if (cell !== undefined) brush.start(cell, event.button === 2);
  };

  frame.addEventListener("contextmenu", (event) => event.preventDefault());
  frame.addEventListener("pointerdown", (event) => {
    down.set(event.pointerId, event);
    if (down.size > 1) {
      if (doing === "painting") brush.cancel();
      doing = "moving";
    } else if (event.pointerType === "touch") {
      first = event;
      doing = "undecided";
    } else if (cellAt(event.target) === undefined) down.clear();
    else paintFrom(event);
  });
  addEventListener("pointermove", (event) => {
    const last = down.get(event.pointerId);
    if (!last) return;
    down.set(event.pointerId, event);
    if (doing === "undecided" && apart(first, event) > TAP_SLOP) {
      if (viewport.overflows) doing = "moving";
      else paintFrom(first);
    }
    const cell = cellAt(document.elementFromPoint(event.clientX, event.clientY));
    if (doing === "painting" && cell !== undefined) brush.moveTo(cell);
    if (doing !== "moving") return;
    const other = [...down.values()].find((pointer) => pointer !== event);
    if (other) viewport.zoom(apart(event, other) / (apart(last, other) || 1));
    viewport.pan((event.clientX - last.clientX) / down.size, (event.clientY - last.clientY) / down.size);
  });
  for (const type of ["pointerup", "pointercancel"] as const)
    addEventListener(type, ({ pointerId }) => {
      if (!down.delete(pointerId)) return;
      if (doing === "undecided" && type === "pointerup") paintFrom(first);
      if (doing === "painting") brush.end();
      doing = "moving";
    });
  frame.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      viewport.zoom(Math.exp(-event.deltaY * WHEEL_ZOOM));
    },
    { passive: false },
  );
}
