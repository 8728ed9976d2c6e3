// A board's life cycle, and the one rule for when it counts as won or lost.

/** How far the board in play has got. "waiting" is before any board, and "over" is between two. */
export type Phase = "waiting" | "begun" | "playing" | "finishing" | "finished" | "over";

/** Something that the loop did or saw. */
export type Sign =
  | "began"
  | "moved"
  | "sent the last move"
  | "saw the last move land"
  | "still unsolved"
  | "left the board"
  | "lost screen"
  | WinningSign;

/** The weaker the sign, the further play must have got for it to be a win. */
const LEAST_PHASE_TO_WIN = {
  "solved board": "playing",
  "won screen": "playing",
  /** Such as "Well done" over a button, which an advert may show too. */
  "winning heading": "finishing",
  /** An unsolved board opens again, so another one shows a win that no screen announced. */
  "another board": "finishing",
  "board gone": "finishing",
  menu: "finished",
} as const satisfies Record<string, Phase>;

export type WinningSign = keyof typeof LEAST_PHASE_TO_WIN;
export type Result = "won" | "lost";

const IN_PLAY: readonly Phase[] = ["begun", "playing", "finishing", "finished"];

/** Whether a board is in play, and has got at least this far. */
export function hasReached(phase: Phase, least: Phase): boolean {
  return IN_PLAY.indexOf(phase) >= IN_PLAY.indexOf(least);
}

export function advance(phase: Phase, sign: Sign): { phase: Phase; result?: Result } {
  const ifReached = (least: Phase, next: Phase): { phase: Phase } => ({
    phase: hasReached(phase, least) ? next : phase,
  });
  switch (sign) {
    case "began":
      return { phase: "begun" };
    case "moved":
      return { phase: phase === "begun" ? "playing" : phase };
    case "sent the last move":
      return ifReached("playing", "finishing");
    case "saw the last move land":
      return ifReached("playing", "finished");
    case "still unsolved":
      return ifReached("playing", "playing");
    case "left the board":
      return ifReached("begun", "waiting");
    case "lost screen":
      return hasReached(phase, "playing") ? { phase: "waiting", result: "lost" } : ifReached("begun", "waiting");
    default:
      if (hasReached(phase, LEAST_PHASE_TO_WIN[sign])) return { phase: "over", result: "won" };
      // A board that was found solved is over, and is nobody's win.
      return sign === "solved board" ? ifReached("begun", "over") : { phase };
  }
}
