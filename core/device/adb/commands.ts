import { BotError } from "../../base/errors.ts";
import { clamp, distance, type Point, type Size } from "../../base/geometry.ts";
import { type Gesture, type Key, STEP_MS } from "../../base/gestures.ts";

const KEY_CODES: Record<Key, number> = {
  back: 4,
  up: 19,
  down: 20,
  left: 21,
  right: 22,
  tab: 61,
  space: 62,
  enter: 66,
  backspace: 67,
  escape: 111,
  delete: 112,
};
/** `input swipe` sends no move at its very end point; a quicker one falls visibly short of it. */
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

export function launchCommand(app: string): string {
  return `monkey -p ${app} -c android.intent.category.LAUNCHER --pct-syskeys 0 1`;
}

function typeCommand(text: string): string {
  if (/[^ -~]/.test(text))
    throw new BotError(
      "unsupported",
      `adb can type only plain ASCII, not ${JSON.stringify(text)}. Leave out the other characters.`,
    );
  // `input text` reads "%s" as a space, so a real "%" ends a command.
  return text
    .split(/(?<=%)/)
    .map((part) => `input text '${part.replaceAll("'", "'\\''").replaceAll(" ", "%s")}'`)
    .join(" && ");
}

function isStraight(path: Point[]): boolean {
  const [start, end] = [path[0], path[path.length - 1]];
  const travelled = path.slice(1).reduce((total, point, i) => total + distance(path[i], point), 0);
  return travelled <= distance(start, end) * 1.001 + 0.5;
}

/** A gesture as stock shell commands. */
export function commandFor(gesture: Gesture, frame: Size, inputSize: Size | undefined, app?: string): string {
  const convert = toInputSpace(frame, inputSize);
  const at = (point: Point): string => `${convert(point).x} ${convert(point).y}`;
  if ("button" in gesture && gesture.button === "right")
    throw new BotError(
      "unsupported",
      "A touch screen has no right button. Use a window or browser target for this game.",
    );
  switch (gesture.kind) {
    case "tap":
      return gesture.holdMs
        ? `input swipe ${at(gesture.at)} ${at(gesture.at)} ${Math.round(gesture.holdMs)}`
        : `input tap ${at(gesture.at)}`;
    case "drag": {
      const { path, stepMs = STEP_MS } = gesture;
      const end = at(path[path.length - 1]);
      if (isStraight(path))
        return `input swipe ${at(path[0])} ${end} ${Math.round(Math.max(SHORTEST_SWIPE_MS, path.length * stepMs * 1.5))}`;
      return [
        ...path.map((point, i) => `input motionevent ${i ? "MOVE" : "DOWN"} ${at(point)}`),
        `input motionevent UP ${end}`,
      ].join(" && ");
    }
    case "scroll": {
      const y = clamp(gesture.at.y - gesture.steps * SCROLL_STEP_SHARE * frame.height, 0, frame.height - 1);
      return `input swipe ${at(gesture.at)} ${at({ x: gesture.at.x, y })} 400`;
    }
    case "key":
      return `input keyevent ${KEY_CODES[gesture.key]}`;
    case "type":
      return typeCommand(gesture.text);
    case "restart":
      if (!app) throw new BotError("unsupported", "The profile names no app to restart. Set device.adb.app.");
      return `am force-stop ${app} && ${launchCommand(app)}`;
  }
}
