import { BotError, codeOf, messageOf } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import type { Point, Rect } from "../base/geometry.ts";
import type { Gesture } from "../base/gestures.ts";
import { swipePath } from "../flow/chore/steps.ts";
import type { LocatorData } from "../profile/locator-schema.ts";
import { locatorFrom } from "../profile/locators.ts";
import type { StepData } from "../profile/step-schema.ts";
import { assemble } from "../run/assemble.ts";
import type { Session } from "../run/session.ts";
import { isMiss, locator } from "../screen/locator.ts";
import { hasChanged } from "../vision/changes.ts";
import { chooseLocator } from "./choose-locator.ts";
import { Draft, withoutPlace } from "./draft.ts";

/** What the author does on the picture, in its pixels. */
export type UserInput =
  | { kind: "tap"; at: Point }
  | { kind: "drag"; from: Point; to: Point }
  | { kind: "scroll"; at: Point; steps: number }
  | { kind: "key"; key: string }
  | { kind: "type"; text: string };

/** Scrolling that the next tap may turn out to be the goal of. */
interface Scrolling {
  firstStep: number;
  from: Frame;
  at: Point;
  direction: NonNullable<StepData["direction"]>;
}

const EFFECT_MS = 2000;
const FRAMES_KEPT = 12;
const rounded = (share: number): number => Math.round(share * 1000) / 1000;

/** As much of the screen as is centred on the point, and so surely scrolls there. */
function regionAround({ x, y }: Point, { width, height }: Frame): Rect {
  const [across, down] = [x / width, y / height].map((share) => Math.floor(Math.min(share, 1 - share) * 100) / 100);
  return { x: rounded(x / width - across), y: rounded(y / height - down), width: 2 * across, height: 2 * down };
}

function placeOf(userInput: UserInput): Point | undefined {
  if (userInput.kind === "drag")
    return { x: (userInput.from.x + userInput.to.x) / 2, y: (userInput.from.y + userInput.to.y) / 2 };
  return "at" in userInput ? userInput.at : undefined;
}

function directionOf(userInput: UserInput): Scrolling["direction"] | undefined {
  if (userInput.kind === "scroll") return userInput.steps > 0 ? "down" : "up";
  if (userInput.kind !== "drag") return undefined;
  const [across, down] = [userInput.to.x - userInput.from.x, userInput.to.y - userInput.from.y];
  if (Math.abs(down) > Math.abs(across)) return down < 0 ? "down" : "up";
  return across < 0 ? "right" : "left";
}

/** Passes an author's gestures on to a game, and turns each into a step. */
export class Recorder {
  readonly #frames = new Map<number, Frame>();
  #latestId = 0;
  #queue: Promise<unknown> = Promise.resolve();
  #scrolling: Scrolling | undefined;

  private constructor(
    readonly target: string,
    readonly draft: Draft,
    private readonly session: Session,
  ) {}

  static async open(target: string, set: string[], signal: AbortSignal): Promise<Recorder> {
    const { draft, profile } = await Draft.open(target, set);
    try {
      return new Recorder(target, draft, await assemble(target, profile, { signal }));
    } catch (error) {
      await draft.discard();
      throw error;
    }
  }

  look(): Promise<{ id: number; frame: Frame }> {
    return this.#inOrder(async () => {
      const frame = await this.session.bot.screen.lookAgain();
      if (frame !== this.#frames.get(this.#latestId)) this.#frames.set(++this.#latestId, frame);
      this.#frames.delete(this.#latestId - FRAMES_KEPT);
      return { id: this.#latestId, frame };
    });
  }

  /** `frameId` is of the picture that the author saw. */
  record(userInput: UserInput, frameId: number): Promise<void> {
    return this.#inOrder(async () => {
      const seen = this.#frames.get(frameId) ?? (await this.session.bot.screen.look());
      const direction = directionOf(userInput);
      const scrolling = this.#scrolling;
      const at = placeOf(userInput);
      const firstStep = this.draft.steps.length;
      this.#scrolling = direction && at ? (scrolling ?? { firstStep, from: seen, at, direction }) : undefined;
      if (userInput.kind === "tap") return this.#tap(userInput.at, seen, scrolling);
      if (userInput.kind === "scroll") return this.#turnWheel(userInput, seen);
      if (userInput.kind === "key") return this.#add({ key: userInput.key }, await this.#make(userInput, seen));
      if (userInput.kind === "type") return this.#type(userInput.text, await this.#make(userInput, seen));
      const inShares = ({ x, y }: Point): [number, number] => [rounded(x / seen.width), rounded(y / seen.height)];
      const swipe = { from: inShares(userInput.from), to: inShares(userInput.to) };
      this.#add({ swipe }, await this.#make({ kind: "drag", path: swipePath(swipe, seen) }, seen));
    });
  }

  /** No text deletes the step. */
  edit(index: number, text: string | undefined): Promise<void> {
    return this.#inOrder(async () => {
      this.#stepAt(index);
      if (text === undefined) this.draft.steps.splice(index, 1);
      else this.draft.steps[index] = await this.draft.parseStep(text);
      this.#scrolling = undefined;
    });
  }

  /** Plays one step on the screen as it is now. */
  test(index: number): Promise<void> {
    return this.#inOrder(async () => {
      const { action } = await this.draft.load([{ seconds: 5, ...this.#stepAt(index) }]);
      await this.session.play(action).catch((error: unknown) => {
        throw new BotError(codeOf(error), `Step ${index + 1} ${withoutPlace(messageOf(error))}`);
      });
    });
  }

  async close(): Promise<void> {
    await this.session.close();
    await this.draft.discard();
  }

  #inOrder<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #stepAt(index: number): StepData {
    const step = this.draft.steps[index];
    if (step) return step;
    throw new BotError("usage", `There is no step ${index + 1}. Reload the page.`);
  }

  /** Gives whether the game answered. */
  async #make(gesture: Gesture, seen: Frame): Promise<boolean> {
    const { input, screen } = this.session.bot;
    const before = await screen.look();
    await input.perform([gesture], { frame: seen });
    const change = locator("a change", (frame) => (hasChanged(before, frame, "faint") ? {} : undefined));
    return (await screen.watchFor(change, { timeoutMs: EFFECT_MS })) !== undefined;
  }

  #add(step: StepData, hasEffect: boolean): void {
    this.draft.steps.push(hasEffect ? step : { ...step, expect: false });
  }

  #type(text: string, hasEffect: boolean): void {
    const last = this.draft.steps.at(-1);
    if (last?.type === undefined) this.#add({ type: text }, hasEffect);
    else last.type += text;
  }

  /** It becomes a step only with the tap that it leads to. */
  async #turnWheel(turn: Extract<UserInput, { kind: "scroll" }>, seen: Frame): Promise<void> {
    if (!(await this.#make(turn, seen)))
      throw new BotError("no-effect", "The wheel moved nothing. If the list goes on, drag it as a finger would.");
  }

  async #tap(at: Point, seen: Frame, scrolling: Scrolling | undefined): Promise<void> {
    const { eyes } = this.session.bot;
    const hasEffect = await this.#make({ kind: "tap", at }, seen);
    const choice = await chooseLocator(seen, at, eyes);
    const tap: LocatorData =
      "data" in choice ? choice.data : { image: await this.draft.addTemplate(choice.template), scale: "any" };
    if (scrolling) {
      // How far a list must be scrolled depends on the screen, so the goal is recorded in place of the swipes.
      const { source } = await this.draft.load([{ tap }]);
      const wasHidden = isMiss(await locatorFrom(source, tap, []).find(scrolling.from, eyes));
      const { firstStep, direction } = scrolling;
      if (wasHidden)
        this.draft.steps.splice(firstStep, Number.POSITIVE_INFINITY, {
          scrollUntil: tap,
          in: regionAround(scrolling.at, seen),
          direction,
        });
    }
    this.#add(choice.isGreyed ? { tap, greyed: true } : { tap }, hasEffect);
  }
}
