import type { Input } from "tapwright";

const HOLD_MS = 200;

/** For a game that misses quick taps. A function is handed the service that it replaces. */
export default function longTaps(standard: Input): Input {
  return {
    canRestart: standard.canRestart,
    hasMouse: standard.hasMouse,
    perform: (gestures, plannedOn, signal) =>
      standard.perform(
        gestures.map((gesture) => (gesture.kind === "tap" ? { holdMs: HOLD_MS, ...gesture } : gesture)),
        plannedOn,
        signal,
      ),
  };
}
