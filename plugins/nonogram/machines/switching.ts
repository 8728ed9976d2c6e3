import {
  type Bot,
  BotError,
  isMiss,
  type Locator,
  locator,
  type Match,
  type Point,
  probe,
  type Turn,
  tap,
} from "tapwright";
import { changedShare, distance, grown, pitchOf } from "tapwright/vision";
import type { Board } from "../reader/board.ts";
import { readLabelledSwitch } from "../reader/labelled-switch.ts";
import { type Mode, type ModeSwitch, readSwitch } from "../reader/switch.ts";
import type { Conventions } from "./conventions.ts";

const SWITCH_MS = 3000;
const LEAST_ANSWER = 0.01;
const NO_MOVES: Turn<Board> = { moves: [] };

function switchBeside(board: Board): Locator<ModeSwitch> {
  return locator(
    "the fill/cross switch (a game without one needs the option controls: touch)",
    (frame, eyes) => readSwitch(frame, board) ?? readLabelledSwitch(frame, board, eyes),
  );
}

function showing(modeSwitch: Locator<ModeSwitch>, modes: Mode[]): Locator {
  return locator(`${modeSwitch.description} on ${modes.join(" or ")}`, async (frame, eyes) => {
    const found = await modeSwitch.find(frame, eyes);
    return !isMiss(found) && found.mode && modes.includes(found.mode) ? {} : undefined;
  });
}

function unsure(): BotError {
  return new BotError(
    "doubtful",
    "A fill/cross switch shows, but not which side is on. Set it to fill, and run with --set controls=touch.",
  );
}

/** The game's fill/cross switch, for one board. */
export class Switching {
  /** The side that was chosen, on a switch that does not show it plainly. */
  #chosen: Mode | undefined;
  #hasReadMode = false;
  #toggles = 0;
  /** What looked like a switch does not answer, as a legend does not. */
  #isInert = false;

  constructor(private readonly isLearning: boolean) {}

  exists({ controls }: Conventions): boolean {
    return controls.way === "switch" && !this.#isInert;
  }

  /** The turn that brings the game nearer to this mode. Undefined if it is in it, or has no modes. */
  async towards(
    bot: Bot,
    { controls }: Conventions,
    board: Match<Board>,
    mode: Mode,
  ): Promise<Turn<Board> | undefined> {
    if (controls.way !== "switch" || this.#isInert || this.#chosen === mode) return undefined;
    const modeSwitch = switchBeside(board);
    const found = await bot.screen.find(modeSwitch, board.frame);
    if (found?.isDoubtful && !this.#hasReadMode) throw unsure();
    controls.learn(found ? "switch" : "touch");
    if (controls.way !== "switch") return undefined;
    this.#hasReadMode ||= found?.mode !== undefined;
    if (found?.mode === mode) return undefined;
    if (found?.mode)
      return { moves: [{ gestures: [tap(found[mode])], until: showing(modeSwitch, [mode]), retry: false }] };
    if (found && this.isLearning && !this.#hasReadMode) await this.#choose(bot, board, found, mode);
    else await bot.screen.waitFor(showing(modeSwitch, ["fill", "cross"]), { timeoutMs: SWITCH_MS });
    return NO_MOVES;
  }

  /** Two taps choose a side that is a button, and leave a toggle as it was. Only a toggle answers the second. */
  async #choose(bot: Bot, board: Board, found: ModeSwitch, mode: Mode): Promise<void> {
    const at: Point = found[mode];
    const region = grown(
      { ...at, width: 0, height: 0 },
      Math.max(pitchOf(board.lattice), distance(found.fill, found.cross)),
    );
    const answers = async (): Promise<boolean> => {
      const before = await bot.screen.waitUntilStill({ region });
      const after = await probe(bot, { gestures: [tap(at)], region }, region);
      return changedShare(before, after ?? before, region) > LEAST_ANSWER;
    };
    const [first, second] = [await answers(), await answers()];
    // Once may be something else that moved.
    if (first && second && ++this.#toggles > 1) throw unsure();
    // If only the second was answered, the first was lost, and it may yet be a toggle.
    if (second) return;
    this.#isInert = mode === "cross" && !first;
    this.#chosen = mode;
  }
}
