import { BotError } from "../base/errors.ts";
import { closeMark } from "../screen/guard/close-mark.ts";
import { popUpExit } from "../screen/guard/ways-out.ts";
import { either, gone, isMiss, type Locator, locator, miss } from "../screen/locator.ts";
import type { Reader } from "../screen/reader.ts";
import { linesOn } from "../screen/text.ts";
import type { Action } from "./bot.ts";
import type { Rung, State } from "./state.ts";

const ADVERT_MS = 40_000;

const anyDialog = locator("a dialog", async (frame, eyes) => {
  const lines = await linesOn(frame, eyes, (quick) => quick.length > 0);
  return lines.some((line) => line.dimmed) && lines.some((line) => !line.dimmed) ? {} : undefined;
});

/**
 * States for what any app may show unasked: pop-ups and adverts. List them after a game's own states, so that they act only
 * on a screen that the game does not claim. `dismiss` adds labels that close a pop-up. Every tap passes the guard.
 */
export function surprises(dismiss: readonly string[] = []): {
  "pop-up": State<object, never>;
  advert: State<object, never>;
} {
  const tap: State["do"] = ({ match }) => match.tap();
  return {
    "pop-up": { when: popUpExit(dismiss), afterMs: 300, do: tap },
    advert: { when: closeMark(), afterMs: 1200, do: tap },
  };
}

/** `other` is looked for only once `subject` shows. */
function unless<T extends object>(subject: Locator<T>, other: Locator): Locator<T> {
  return locator(subject.description, async (frame, eyes) => {
    const found = await subject.find(frame, eyes);
    return isMiss(found) || isMiss(await other.find(frame, eyes)) ? found : miss(`${other.description} is over it`);
  });
}

/**
 * A state that stops the run, touching nothing, once a reader has been in doubt for `afterMs`. The default of 40,000
 * outlasts an advert that shows the game. List it last. `advice` ends the error's message.
 */
export function unreadable({ doubtful }: Reader<object>, advice: string, afterMs = ADVERT_MS): State<object, never> {
  const stop: State["do"] = async ({ match, screen }) => {
    // A toast or a notification leaves by itself.
    if (match.isCovered && (await screen.watchFor(gone(doubtful), { timeoutMs: Math.max(0, ADVERT_MS - afterMs) })))
      return;
    throw new BotError(
      "doubtful",
      `${match.reason} The bot does not play what it cannot read. ${match.advice ?? advice}`,
    );
  };
  // What a dialog leaves visible is not to be judged, and Back may yet close it.
  return { when: unless(doubtful, anyDialog), afterMs, do: stop };
}

/**
 * Wait, dismiss, Back, go home, restart the app where the target can. A machine that must `stay` on its screen only
 * waits, and presses Back if a dialog covers it.
 */
export function recoveryLadder({
  dismiss,
  goHome,
  stay,
}: {
  dismiss?: readonly string[];
  goHome?: Action;
  stay?: boolean;
} = {}): Rung[] {
  const wayOut = either(popUpExit(dismiss), closeMark());
  const wait: Rung = { name: "wait", do: ({ clock, signal }) => clock.sleep(15_000, signal), waitMs: 5000 };
  const back: Rung = { name: "back", do: ({ input }) => input.press("back") };
  if (stay) return [wait, { ...back, onlyIf: ({ screen }) => screen.find(anyDialog), waitMs: 2000 }];
  return [
    wait,
    {
      name: "dismiss",
      onlyIf: ({ screen }) => screen.find(wayOut),
      do: async ({ screen }) => (await screen.find(wayOut))?.tap(),
      waitMs: 3000,
    },
    back,
    ...(goHome ? [{ name: "go home", do: goHome }] : []),
    {
      name: "restart the app",
      onlyIf: ({ input }) => input.canRestart,
      do: ({ input }) => input.perform([{ kind: "restart" }]),
      waitMs: 60_000,
    },
  ];
}
