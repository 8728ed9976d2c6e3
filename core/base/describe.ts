import type { BotEvent } from "./events.ts";
import type { Point } from "./geometry.ts";
import type { Gesture } from "./gestures.ts";

const place = ({ x, y }: Point): string => `${Math.round(x)},${Math.round(y)}`;

export function describeGesture(gesture: Gesture): string {
  const side = "button" in gesture && gesture.button === "right" ? "right-" : "";
  switch (gesture.kind) {
    case "tap":
      return `${side}${gesture.holdMs ? "long press" : "tap"} at ${place(gesture.at)}`;
    case "drag":
      return `${side}drag from ${place(gesture.path[0])} to ${place(gesture.path[gesture.path.length - 1])}`;
    case "scroll":
      return `scroll ${gesture.steps}${gesture.sideways ? " sideways" : ""} at ${place(gesture.at)}`;
    case "key":
    case "hold":
    case "release":
      return `${gesture.kind} ${gesture.key}`;
    case "touch":
    case "slide":
    case "lift":
    case "hover":
      return `${gesture.kind} at ${place(gesture.at)}`;
    case "type":
      return "type some text";
    case "restart":
      return "restart the app";
  }
}

/** An event as a line for a person. Runs in a browser too. */
export function describeEvent(event: BotEvent): string {
  switch (event.type) {
    case "started":
      return `Running ${[event.plugin, event.machine].filter(Boolean).join(" ")}.`;
    case "state":
      return `${event.machine}: ${event.state}`;
    case "miss":
      return `not found: ${event.misses.map(({ locator, why }) => `${locator} (${why})`).join("; ")}`;
    case "gesture":
      return `${event.dryRun ? "would " : ""}${describeGesture(event.gesture)}`;
    case "chore":
      return `${event.name}: ${event.status}.`;
    case "board":
      return event.rows.join("\n");
    case "completed":
      return `Completed ${event.completed}.`;
    case "lost":
      return `Lost ${event.lost}.`;
    case "learned":
      return `Learned: ${event.message}.`;
    case "withheld":
      return `Tapping nothing: ${event.reason}.`;
    case "recovery":
      return `Stuck: ${event.reason}. Trying: ${event.step}.`;
    case "paused":
      return `Paused. ${event.reason}`;
    case "dialog":
      return `The page said "${event.message}", and got ${event.accepted ? "OK" : "Cancel"}.`;
    case "resumed":
      return "Going on.";
    case "log":
      return event.message;
    case "error":
      return event.frameFile
        ? `${event.message}\nSaved the screen as ${event.frameFile}${event.traceFile ? ", and the last moments beside it as a .trace file" : ""}.`
        : event.message;
    case "ended":
    case "summary": {
      const practice = event.practice
        ? ` The practice game counted ${event.practice.solved} solved and ${event.practice.mistakes} mistakes.`
        : "";
      const overtaken = event.practice?.overtaken ? ` A surprise overtook ${event.practice.overtaken} touches.` : "";
      const lost = event.lost ? ` ${event.lost} lost, so ${Math.round(100 * (event.winRate ?? 0))}% won.` : "";
      return `${event.completed} completed with ${event.gestures} ${event.gestures === 1 ? "gesture" : "gestures"} in ${event.seconds.toFixed(1)} s.${lost}${practice}${overtaken}`;
    }
  }
}
