// Whether a tap only led to another screen, so that it may be made again. In doubt, it may not.
import type { Frame } from "../../base/frame.ts";
import { centreOf, distance } from "../../base/geometry.ts";
import type { Effect } from "../../screen/effect.ts";
import { linesOn } from "../../screen/text.ts";
import { hasChanged } from "../../vision/changes.ts";
import { numbersIn } from "../../vision/text/numbers.ts";
import type { Bot } from "../bot.ts";
import { announcesReward } from "./pop-ups.ts";

const PLACE =
  /^text "(?:shop|store|market|missions|quests|tasks|dailies|mail|mailbox|inbox|inventory|bag|home|menu|back|settings|events|heroes|guild|friends|map|profile)"$/i;
const DEED =
  /\b(?:buy|purchase|pay|sell|claim|collect|get|take|use|upgrade|level up|craft|build|hire|summon|pull|draw|roll|spin|open|send|donate|trade|exchange|redeem|start|begin|play|battle|fight|attack|challenge|raid|sweep|enter|retry|refresh|confirm|accept|ok|yes|continue|go|free)\b|\d| (?:row as|of|above|below|within) /i;

/** Known before the tap, from the words that it is on. */
export function namesPlace(description: string): boolean {
  return PLACE.test(description);
}

/** Whether a number that stands in one place on both screens has gone down. */
async function hasSpent({ eyes }: Bot, before: Frame, after: Frame): Promise<boolean> {
  const [then, now] = [await linesOn(before, eyes), await linesOn(after, eyes)];
  return then.some((old) => {
    const line = now.find(({ box }) => distance(centreOf(box), centreOf(old.box)) < old.box.height);
    const [was, is] = [old, line].map((one) => numbersIn(one?.text ?? "", { as: "amount" })[0]?.values[0]);
    return is < was;
  });
}

/** It needs a label that names no deed, a new screen with no dialog or reward, and no sign of spending. */
export async function onlyChangedScreen(
  bot: Bot,
  description: string,
  { before, after, effect }: { before: Frame; after: Frame; effect: Effect },
): Promise<boolean> {
  const isNewScreen = hasChanged(before, after, "clear") && !effect.isDialog;
  if (!isNewScreen || !description.startsWith("text ") || DEED.test(description)) return false;
  return !(await announcesReward(bot, after)) && !(await hasSpent(bot, before, after));
}
