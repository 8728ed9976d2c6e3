import type { Frame } from "../base/frame.ts";
import { contains, type Rect } from "../base/geometry.ts";
import type { Move } from "./moves.ts";

/** The move, and then the pointer taken off `area`, where its hover could pass for a mark or a selection. */
export function withPointerAway<M extends Move>(move: M, area: Rect, frame: Frame): M {
  if (!move.gestures.some(({ kind }) => kind !== "key" && kind !== "type")) return move;
  const side = { x: 1, y: frame.height / 2 };
  const at = contains(area, side) ? { x: 1, y: 1 } : side;
  return { ...move, gestures: [...move.gestures, { kind: "hover", at }] };
}
