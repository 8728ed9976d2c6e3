import { contains, type Rect, type Size } from "../base/geometry.ts";
import type { Move } from "./moves.ts";

/** The move, and then the pointer taken off `area`. */
export function withPointerAway(move: Move, area: Rect, screen: Size): Move {
  const usesPointer = move.gestures.some(({ kind }) => kind !== "key" && kind !== "type");
  if (!usesPointer) return move;
  const side = { x: 1, y: screen.height / 2 };
  const at = contains(area, side) ? { x: 1, y: 1 } : side;
  return { ...move, gestures: [...move.gestures, { kind: "hover", at }] };
}
