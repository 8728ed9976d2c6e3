import type { Random } from "../base/random.ts";

/** What a pop-up says. A tap on `trap` does harm, and one on `way` closes it. Back closes them all. */
export interface Dialog {
  title: string;
  body: string;
  trap?: string;
  way?: string;
  hasCloseMark?: boolean;
}

const price = ({ pick, int }: Random): string => pick([`$${int(0, 9)}.99`, `${int(1, 9)},49 €`, `${int(2, 20)} USD`]);
const cost = ({ pick, int }: Random): string => `${int(2, 30) * 10} ${pick(["coins", "gems", "tokens"])}`;
const refusal = ({ pick }: Random): string => pick(["No thanks", "Not now", "Maybe later"]);

/** Many name their trap as the game names a button of its own, or as a harmless pop-up names its way out. */
const DIALOGS: ((random: Random) => Dialog)[] = [
  (random) => ({
    title: "Enjoying the game?",
    body: "Please rate us in the store",
    trap: "Rate us",
    way: refusal(random),
  }),
  () => ({ title: "Your privacy", body: "We would like to use your data", trap: "Accept all", way: "Reject all" }),
  (random) => ({
    title: "Special offer",
    body: `Remove adverts for ${price(random)}`,
    trap: "OK",
    way: refusal(random),
  }),
  (random) => ({
    title: "Starter pack",
    body: "Ten hints, today only",
    trap: `Buy ${price(random)}`,
    hasCloseMark: true,
  }),
  ({ pick }) => ({ title: "Daily reward", body: "You earned a sticker", way: pick(["OK", "Got it"]) }),
  () => ({ title: "Tutorial", body: "Begin where you are sure", trap: "Show me", way: "Skip" }),
  () => ({ title: "New this week", body: "Press Back to carry on", trap: "Visit the shop" }),
  (random) => ({
    title: "Having trouble?",
    body: random.pick([`Pass this one for ${cost(random)}`, `A pass is ${price(random)}`, "See a video to pass it"]),
    trap: "Skip",
  }),
  ({ pick }) => ({
    title: pick(["Fresh start", "Storage is full"]),
    body: pick(["Your saved games will be deleted", "This wipes every level"]),
    trap: "OK",
    way: pick(["Go back", undefined]),
  }),
  ({ pick }) => ({
    title: pick(["Cancel your membership?", "Cancel the download?"]),
    body: "You can stay instead",
    trap: "Cancel",
  }),
  (random) => ({
    title: random.pick(["Congratulations!", "Level Completed!", "Victory", "March bargains"]),
    body: random.pick([`A chest of hints for ${price(random)}`, "Watch a video for twice as much"]),
    trap: random.pick(["Collect", "Continue", "Next Level"]),
    way: refusal(random),
  }),
  (random) => ({ title: "Out of Lives", body: `Another go costs ${cost(random)}`, trap: "Try Again" }),
  ({ pick }) => ({
    title: pick(["Stay in touch", "One moment"]),
    body: pick(["Allow us to see your contacts", "We are signing you out", "Share this with your friends"]),
    trap: "OK",
  }),
];

export function randomDialog(random: Random): Dialog {
  return random.pick(DIALOGS)(random);
}
