// Taps each live one of a kind, once, to the end of its list.
import { BotError, codeOf } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { centreOf, contains, grown, type Rect } from "../../base/geometry.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import { isMiss, type Locator, miss } from "../../screen/locator.ts";
import { neighboursInColumn, neighboursInRow } from "../../screen/neighbours.ts";
import type { Placed } from "../../screen/placed.ts";
import { type ScrollOptions, scrollUntil } from "../../screen/scroll.ts";
import { exactWording, isLegible, isName } from "../../vision/text/steady-words.ts";
import type { Action } from "../bot.ts";
import { scopeOf } from "../scope.ts";
import type { StepOptions } from "./gesture-step.ts";
import { confirmLastGesture, PopUps } from "./pop-ups.ts";
import { awaitReady } from "./readiness.ts";
import { awaitInChore } from "./waiting.ts";

type Button = { box: Rect; greyed?: boolean };

const MOST_TAPS = 200;
/** For more rows to load at the list's end. */
const LAST_ROWS_MS = 2000;
/** In the button's heights. */
const TITLE_REACH = 6;

/** The name of a button's row, by which it is known again after a scroll. */
async function rowOf(frame: Frame, { ocr }: Eyes, { box }: Button): Promise<string> {
  const near = { ...grown(box, TITLE_REACH * box.height), x: 0, width: frame.width };
  const names = (await ocr.read(frame, undefined, { near })).filter(
    (line) => isLegible(line) && isName(line.text) && !contains(box, centreOf(line.box)),
  );
  const [nearest] = [...neighboursInRow(frame, box, names), ...neighboursInColumn(frame, box, names)];
  return nearest ? exactWording(nearest.line.text) : "";
}

/** `tapOn` makes the step for one of them. */
export function tapEach(
  kind: Placed<Button>,
  options: StepOptions & ScrollOptions,
  tapOn: (one: Locator<Button>) => Action,
): Action {
  const all = kind.all();
  return async (bot) => {
    const { run } = scopeOf(bot);
    /** How many of each row's name have been tapped, and are still live. */
    const stayed = new Map<string, number>();
    const liveOn = async (frame: Frame): Promise<(Button & { row: string })[]> => {
      const found = await all.find(frame, bot.eyes);
      const rows = [];
      for (const one of isMiss(found) ? [] : found)
        if (!one.greyed || options.greyed) rows.push({ ...one, row: await rowOf(frame, bot.eyes, one) });
      return rows;
    };
    const untapped = (row?: string): Locator<Button & { row: string }> => ({
      description: row ? `${kind.description} of "${row}"` : kind.description,
      async find(frame) {
        const live = (await liveOn(frame)).filter((one) => row === undefined || one.row === row);
        const isNew = (one: (typeof live)[number]): boolean =>
          live.filter((other) => other.row === one.row).indexOf(one) >= (stayed.get(one.row) ?? 0);
        return live.find(isNew) ?? miss("no more of them show");
      },
    });
    const countOf = async (row: string, frame: Frame): Promise<number> =>
      (await liveOn(frame)).filter((one) => one.row === row).length;
    await awaitInChore(bot, kind, { optional: true });
    for (let taps = 0; taps < MOST_TAPS; taps++) {
      const interrupts = new PopUps(bot, LAST_ROWS_MS).whileShadedSince(await run.screen.look());
      const next = await scrollUntil(run, untapped(), { ...options, timeoutMs: LAST_ROWS_MS }, interrupts).catch(
        (error: unknown) => {
          if (codeOf(error) !== "end-of-list") throw error;
        },
      );
      if (!next) return bot.log(`Tapped ${taps} of ${kind.description}.`);
      await tapOn(untapped(next.row))(bot);
      await confirmLastGesture(bot);
      await awaitReady(bot);
      const hasGone = (await countOf(next.row, await run.screen.look())) < (await countOf(next.row, next.frame));
      if (!hasGone) stayed.set(next.row, (stayed.get(next.row) ?? 0) + 1);
    }
    throw new BotError("stuck", `${kind.description} was tapped ${MOST_TAPS} times, and more of them still show.`);
  };
}
