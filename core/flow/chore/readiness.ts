// Whether a screen has finished loading, so that what it lacks is really not there.

import { BotError } from "../../base/errors.ts";
import { type Frame, sameSize } from "../../base/frame.ts";
import { centreOf, contains, grown } from "../../base/geometry.ts";
import { currentInterrupts } from "../../screen/interrupts.ts";
import { isMiss, type Locator, locator, miss } from "../../screen/locator.ts";
import { linesOn } from "../../screen/text.ts";
import { changedBounds } from "../../vision/changes.ts";
import { findMarks } from "../../vision/marks.ts";
import type { Bot } from "../bot.ts";
import { scopeOf } from "../scope.ts";
import { PopUps, showsPopUp } from "./pop-ups.ts";

const LOADING =
  /^\W*(?:(?:now )?loading|connecting|syncing|fetching|updating|please wait|one moment|just a moment|l[aä]dt?|laden|wird geladen|bitte warten|chargement|cargando|carregando|caricamento|[łl]adowanie|y[uü]kleniyor|memuat|загрузка)\b.{0,24}$|加载中|载入中|載入中|読み込み中|ロード中|로딩/iu;
const LONGEST_LOAD_MS = 60_000;
/** An ornament may turn for ever, so it is waited on only for this long. */
const LONGEST_SPIN_MS = 12_000;
const SPINNER = { gapMs: 130, largestShare: 0.3 };

const loaded: Locator = locator("the screen to load", async (frame, eyes) => {
  if (!findMarks(frame).length) return miss("it is blank");
  const sign = (await linesOn(frame, eyes)).find(({ text, dimmed }) => !dimmed && LOADING.test(text));
  return sign ? miss(`it says "${sign.text}"`) : {};
});

/** Something small and round keeps changing in the middle of a screen that is otherwise still. */
async function showsSpinner(bot: Bot, first: Frame): Promise<boolean> {
  const { screen, clock } = scopeOf(bot).run;
  const whole = { x: 0, y: 0, width: first.width, height: first.height };
  const middle = grown(whole, -first.width * 0.4, -first.height * 0.1);
  let earlier = first;
  for (let looks = 0; looks < 3; looks++) {
    await clock.sleep(SPINNER.gapMs);
    const later = await screen.capture("single");
    const change = sameSize(earlier, later) ? changedBounds(earlier, later, whole) : undefined;
    const isSmall =
      change && Math.max(change.width, change.height) < SPINNER.largestShare * Math.min(whole.width, whole.height);
    if (!isSmall || !contains(middle, centreOf(change))) return false;
    earlier = later;
  }
  return true;
}

async function awaitUncovered(bot: Bot): Promise<void> {
  const clear: Locator = {
    description: "a pop-up to close",
    find: async (frame) => ((await showsPopUp(bot, frame)) ? miss("it hides the screen") : {}),
  };
  const interrupt = new PopUps(bot, LONGEST_SPIN_MS).whileWaitingFor(clear);
  if (isMiss(await scopeOf(bot).run.screen.poll(clear, { timeoutMs: LONGEST_SPIN_MS, interrupt })))
    throw new BotError("not-ready", "It cannot tell what shows under a pop-up.");
}

/** Waits while the screen is blank, says that it is loading, or shows a spinner or a pop-up. Gives whether it had to. */
export async function awaitReady(bot: Bot): Promise<boolean> {
  const { screen, clock } = scopeOf(bot).run;
  if (bot.dryRun) return false;
  const first = await screen.capture("recent");
  const wasLoading = isMiss(await screen.locate(loaded, first));
  const ready = await screen.poll(loaded, { timeoutMs: LONGEST_LOAD_MS, from: first, interrupt: currentInterrupts() });
  if (isMiss(ready))
    throw new BotError("not-ready", `Waited ${LONGEST_LOAD_MS / 1000} s for ${loaded.description}: ${ready.why}.`);
  const wasCovered = await showsPopUp(bot, ready.frame);
  if (wasCovered) await awaitUncovered(bot);
  let wasSpinning = false;
  const deadline = clock.now() + LONGEST_SPIN_MS;
  while (clock.now() < deadline && (await showsSpinner(bot, await screen.capture("recent")))) wasSpinning = true;
  return wasLoading || wasCovered || wasSpinning;
}
