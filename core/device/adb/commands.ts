import { BotError } from "../../base/errors.ts";
import { clamp, distance, type Point, type Size } from "../../base/geometry.ts";
import { type Gesture, STEP_MS } from "../../base/gestures.ts";
import { requireTypable } from "../keyboard.ts";
import { keyArguments } from "./keys.ts";

/**
 * `input swipe` sends no move at its end point, and a game may see the finger only every 33 ms. At this pace its last
 * view of the finger is still more than half way through the last step, and so in the last cell.
 */
export const LEAST_MS_A_STEP = 75;
const SHORTEST_SWIPE_MS = 100;
const SCROLL_STEP_SHARE = 0.1;

/** The size that `input` counts in, from `wm size`: the override if there is one. */
export function parseInputSize(reply: string): Size | undefined {
  const [, width, height] =
    reply.match(/Override size: (\d+)x(\d+)/) ?? reply.match(/Physical size: (\d+)x(\d+)/) ?? [];
  return width ? { width: Number(width), height: Number(height) } : undefined;
}

/** `wm size` ignores rotation, and an overridden display is scaled to fit the panel and centred on it. */
export function toInputSpace(frame: Size, input: Size = frame): (point: Point) => Point {
  const isTurned = frame.width > frame.height !== input.width > input.height;
  const [width, height] = isTurned ? [input.height, input.width] : [input.width, input.height];
  const scale = Math.max(width / frame.width, height / frame.height);
  return ({ x, y }) => ({
    x: Math.floor(width / 2 + (x - frame.width / 2) * scale),
    y: Math.floor(height / 2 + (y - frame.height / 2) * scale),
  });
}

function typeCommands(text: string): string[] {
  requireTypable(text, { pattern: /[ -~]/, words: "plain ASCII" });
  // `input text` reads "%s" as a space, so a real "%" ends a command.
  return text.split(/(?<=%)/).map((part) => `text '${part.replaceAll("'", "'\\''").replaceAll(" ", "%s")}'`);
}

function isStraight(path: Point[]): boolean {
  const [start, end] = [path[0], path[path.length - 1]];
  const travelled = path.slice(1).reduce((total, point, i) => total + distance(path[i], point), 0);
  return travelled <= distance(start, end) * 1.001 + 0.5;
}

export type TouchOrKey = Exclude<Gesture, { kind: "restart" }>;

/** What `input` is called with, once for each entry. */
function inputArguments(gesture: TouchOrKey, frame: Size, at: (point: Point) => string): string[] {
  switch (gesture.kind) {
    case "tap":
      return [
        gesture.holdMs
          ? `swipe ${at(gesture.at)} ${at(gesture.at)} ${Math.round(gesture.holdMs)}`
          : `tap ${at(gesture.at)}`,
      ];
    case "drag": {
      const { path, stepMs = STEP_MS } = gesture;
      const end = at(path[path.length - 1]);
      const swipeMs = Math.max(SHORTEST_SWIPE_MS, path.length * stepMs * 1.5, (path.length - 1) * LEAST_MS_A_STEP);
      if (isStraight(path)) return [`swipe ${at(path[0])} ${end} ${Math.round(swipeMs)}`];
      return [...path.map((point, i) => `motionevent ${i ? "MOVE" : "DOWN"} ${at(point)}`), `motionevent UP ${end}`];
    }
    case "scroll": {
      const [axis, length] = gesture.sideways ? (["x", frame.width] as const) : (["y", frame.height] as const);
      const end = clamp(gesture.at[axis] - gesture.steps * SCROLL_STEP_SHARE * length, 0, length - 1);
      return [`swipe ${at(gesture.at)} ${at({ ...gesture.at, [axis]: end })} 400`];
    }
    case "key":
      return [keyArguments(gesture.key)];
    case "touch":
    case "slide":
    case "lift":
      return [`motionevent ${{ touch: "DOWN", slide: "MOVE", lift: "UP" }[gesture.kind]} ${at(gesture.at)}`];
    case "hold":
    case "release":
    case "hover":
      throw new BotError(
        "unsupported",
        `adb cannot make a ${gesture.kind}. Play the emulator's window, or use touches.`,
      );
    case "type":
      return typeCommands(gesture.text);
  }
}

/** Where gestures go: the frame that they were planned on, the size that `input` counts in, and the logical display. */
export interface Surface {
  frame: Size;
  inputSize?: Size;
  display?: number;
}

export interface InputCommand {
  line: string;
  /** How long it takes by design. */
  lastsMs: number;
  /** Lifts the finger that this command leaves down if it fails, or if it is the last to be sent. */
  lift?: string;
}

/** A gesture as stock shell commands, to be sent one by one. */
export function commandsFor(gesture: TouchOrKey, { frame, inputSize, display }: Surface): InputCommand[] {
  if ("button" in gesture && gesture.button === "right")
    throw new BotError(
      "unsupported",
      "A touch screen has no right button. Use a window or browser target for this game.",
    );
  const convert = toInputSpace(frame, inputSize);
  const input = display ? `input -d ${display}` : "input";
  return inputArguments(gesture, frame, (point) => `${convert(point).x} ${convert(point).y}`).map((words) => {
    const place = words.match(/^(?:swipe|motionevent \w+) (\d+ \d+)/)?.[1];
    const lastsMs = words.startsWith("swipe") ? Number(words.split(" ").at(-1)) : 0;
    return { line: `${input} ${words}`, lastsMs, lift: place && `${input} motionevent UP ${place}` };
  });
}
