// Makes a person's gesture on the game, and writes down the steps that would do the same another day.
import { BotError } from "../base/errors.ts";
import { type Frame, sameSize } from "../base/frame.ts";
import { areaOf, centreOf, clipped, contains, distance, grown, type Point, type Rect } from "../base/geometry.ts";
import { type Gesture, LONG_PRESS_MS, pathBetween } from "../base/gestures.ts";
import type { Bot } from "../flow/bot.ts";
import { scrollablesOf } from "../layout/lists.ts";
import type { LocatorData } from "../profile/locator-schema.ts";
import type { StepData } from "../profile/step-schema.ts";
import type { Effect } from "../screen/effect.ts";
import { refusalOfPurchase } from "../screen/guard/purchases.ts";
import { locator } from "../screen/locator.ts";
import { changedShare, hasChanged } from "../vision/changes.ts";
import type { ChoreFiles } from "./chore-files.ts";
import { type Description, describeTap, type Screens } from "./describe-tap.ts";
import type { Draft } from "./draft.ts";
import { dialogTitleOn, gameMoneyIn } from "./outcome.ts";

/** What a person does on the picture, in its pixels. */
export type UserInput =
  | { kind: "tap" | "longPress" | "rightClick"; at: Point; answer?: boolean }
  | { kind: "drag"; from: Point; to: Point }
  | { kind: "scroll"; at: Point; steps: number }
  | { kind: "key"; key: string }
  | { kind: "type"; text: string };

/** A gesture's screens, and its effect if it had one. */
export type Outcome = Screens & { effect?: Effect };

/** Scrolling that the next tap may turn out to be the goal of. */
interface Scrolling {
  /** The swipes that stand for it until then. */
  rows: number[];
  from: Frame;
  at: Point;
  direction: NonNullable<StepData["direction"]>;
}

const EFFECT_MS = 2500;
const SETTLING = { stillMs: 250, timeoutMs: 1500 };
const MANNERS = { tap: {}, longPress: { holdMs: LONG_PRESS_MS }, rightClick: { button: "right" } } as const;
/** A drag moves a thing if this much of what it changes is within this share of the screen from its ends. */
const DROP = { leastShare: 0.8, reach: 0.1 };
const NO_AREA = { x: 0, y: 0, width: 0, height: 0 };
const anyScreen = locator("any screen", () => ({}));
/** So that what was typed is not taken for a variable. */
const escaped = (text: string): string => text.replace(/\$\{[^}]*\}/g, "$$$&");
const unescaped = (text: string): string => text.replace(/\$(\$\{[^}]*\})/g, "$1");
const rounded = (share: number): number => Math.round(share * 1000) / 1000;

/** As much of the screen as is centred on the point, and so surely scrolls there. */
function regionAround({ x, y }: Point, { width, height }: Frame): Rect {
  const [across, down] = [x / width, y / height].map((share) => Math.floor(Math.min(share, 1 - share) * 100) / 100);
  return { x: rounded(x / width - across), y: rounded(y / height - down), width: 2 * across, height: 2 * down };
}

function directionOf(from: Point, to: Point): Scrolling["direction"] {
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (Math.abs(down) > Math.abs(across)) return down < 0 ? "down" : "up";
  return across < 0 ? "right" : "left";
}

/** Whether a drag changed the screen only at its two ends, as when a thing is moved and no list is. */
function isDrop({ before, after }: Screens, ends: Point[]): boolean {
  if (!sameSize(before, after)) return false;
  const reach = Math.min(DROP.reach * Math.min(before.width, before.height), distance(ends[0], ends[1]) / 2);
  const boxes = ends.map((end) => clipped(grown({ ...end, width: 0, height: 0 }, reach), before));
  const atEnds = boxes.reduce((total, box) => total + changedShare(before, after, box) * areaOf(box), 0);
  return atEnds > DROP.leastShare * changedShare(before, after) * areaOf(before);
}

export class Demonstration {
  #scrolling: Scrolling | undefined;
  /** The step that opened a dialog, and names it in case no later step does. */
  #opener: number | undefined;

  constructor(
    private readonly bot: Bot,
    private readonly draft: Draft,
    private readonly files: ChoreFiles,
  ) {}

  /** The steps or the game have changed by other means, so the next gesture follows from none before it. */
  startAfresh(): void {
    this.#scrolling = undefined;
    this.#opener = undefined;
  }

  /** `seen` is the picture that the person saw. */
  async show(input: UserInput, seen: Frame): Promise<void> {
    if (input.kind === "scroll") return this.#turnWheel(input, seen);
    if (input.kind === "drag") return this.#drag(input, seen);
    if (input.kind === "type") return this.#type(input.text, seen);
    if (input.kind === "key") {
      const { effect } = await this.#make(input, seen);
      this.startAfresh();
      this.draft.add([{ key: input.key, ...(!effect && { expect: false }) }]);
    } else await this.#tap(input, seen);
  }

  async #tap({ kind, at, answer }: Extract<UserInput, { kind: keyof typeof MANNERS }>, seen: Frame): Promise<void> {
    const { answerNextDialog } = this.bot.input;
    answerNextDialog(answer);
    const outcome = await this.#make({ kind: "tap", at, ...MANNERS[kind] }, seen).finally(() =>
      answerNextDialog(undefined),
    );
    await this.addTap(kind, at, outcome, answer ? { answer } : {});
  }

  /** Writes down a tap that has been made. */
  async addTap(verb: keyof typeof MANNERS, at: Point, outcome: Outcome, keys: StepData = {}): Promise<void> {
    const [scrolling, opener] = [this.#scrolling, this.#opener];
    const { eyes } = this.bot;
    this.startAfresh();
    const [target, { goal, isGreyed, evidence }] = await this.#located(at, outcome);
    const expect = outcome.effect?.isDialog ? await dialogTitleOn(outcome.after, eyes) : undefined;
    const step: StepData = {
      [verb]: target,
      ...(isGreyed && { greyed: true }),
      ...(expect && { expect }),
      ...(!outcome.effect && { expect: false }),
      ...keys,
    };
    if (this.draft.previous?.id === opener && opener) await this.draft.setKeys(opener, { expect: undefined });
    const sign = this.draft.settings.gameMoney || evidence.passedGuard ? undefined : await gameMoneyIn(outcome, eyes);
    if (sign) this.draft.setSetting("gameMoney", sign);
    // How far a list must be scrolled depends on the screen, so the goal is recorded in place of the swipes.
    const ids = this.draft.add(scrolling ? [scrollStep(scrolling, goal), step] : [step], scrolling?.rows);
    this.#opener = expect && !keys.expect ? ids.at(-1) : undefined;
  }

  async #located(at: Point, { effect, ...screens }: Outcome): Promise<[LocatorData, Description]> {
    const description = await describeTap(screens, at, this.bot.eyes, (template) => this.files.addTemplate(template));
    const { locator: written, evidence } = description;
    const [place] = (effect?.places ?? []).toSorted((a, b) => distance(centreOf(a), at) - distance(centreOf(b), at));
    const passedGuard = !(await refusalOfPurchase(screens.before, this.bot.eyes, evidence.target, {}));
    const kept = {
      ...evidence,
      passedGuard,
      locator: written,
      effect: effect && { isLarge: Boolean(effect.isLarge), place },
    };
    return [
      { ...written, evidence: await this.files.addEvidence(kept, screens.before) },
      { ...description, evidence: kept },
    ];
  }

  /** The pointer is then taken away, so that no hover is part of the next thing's look. */
  async #make(gesture: Gesture, seen: Frame, isAnyChangeEnough = false): Promise<Outcome> {
    const { act, screen } = this.bot;
    const region = isAnyChangeEnough ? { x: 0, y: 0, width: seen.width, height: seen.height } : undefined;
    const move = { gestures: [gesture], given: anyScreen, region, retry: false };
    const acted = await act([move], { frame: seen, timeoutMs: EFFECT_MS, pointerAwayFrom: NO_AREA });
    if (acted.outcome === "moved") throw new BotError("stale-frame", `${acted.why} Look, and try again.`);
    const after = await screen.waitUntilStill(SETTLING).catch(() => screen.look());
    return { before: seen, after, effect: acted.outcome === "expected" ? (acted.match as Effect) : undefined };
  }

  /** It becomes a step only with the tap that it leads to. */
  async #turnWheel(turn: Extract<UserInput, { kind: "scroll" }>, seen: Frame): Promise<void> {
    const { effect } = await this.#make(turn, seen, true);
    if (!effect)
      throw new BotError("no-effect", "The wheel moved nothing. If the list goes on, drag it as a finger would.");
    this.#scrolling ??= { rows: [], from: seen, at: turn.at, direction: turn.steps > 0 ? "down" : "up" };
  }

  async #drag({ from, to }: { from: Point; to: Point }, seen: Frame): Promise<void> {
    const outcome = await this.#make({ kind: "drag", path: pathBetween(from, to) }, seen);
    if (!outcome.effect || !hasChanged(seen, outcome.after, "faint"))
      throw new BotError("no-effect", "The drag moved nothing, and was not recorded.");
    if (isDrop(outcome, [from, to])) {
      this.startAfresh();
      const [[start], [end]] = [await this.#located(from, outcome), await this.#located(to, outcome)];
      this.draft.add([{ drag: { from: start, to: end } }]);
      return;
    }
    const inShares = ({ x, y }: Point): [number, number] => [rounded(x / seen.width), rounded(y / seen.height)];
    const at = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    this.#scrolling ??= { rows: [], from: seen, at, direction: directionOf(from, to) };
    this.#scrolling.rows.push(...this.draft.add([{ swipe: { from: inShares(from), to: inShares(to) } }]));
  }

  /** Letters come one at a time, and make one step. */
  async #type(text: string, seen: Frame): Promise<void> {
    const last = this.draft.previous;
    this.startAfresh();
    if (last?.step.type === undefined || last.refused || /(?<!\$)\$\{/.test(String(last.step.type))) {
      const { effect } = await this.#make({ kind: "type", text }, seen, true);
      this.draft.add([{ type: escaped(text), ...(!effect && { expect: false }) }]);
      return;
    }
    await this.bot.input.type(text);
    await this.draft.setKeys(last.id, { type: escaped(unescaped(String(last.step.type)) + text) });
  }
}

function scrollStep({ from, at, direction }: Scrolling, goal: LocatorData): StepData {
  const [likeliest] = scrollablesOf(from, direction === "down" || direction === "up" ? "y" : "x");
  return {
    scrollUntil: goal,
    ...(!contains(likeliest, at) && { in: regionAround(at, from) }),
    ...(direction !== "down" && { direction }),
  };
}
