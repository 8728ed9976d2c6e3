import { describeEvent } from "../base/describe.ts";
import { BotError, messageOf, UsageError } from "../base/errors.ts";
import type { BotEvent } from "../base/events.ts";
import type { Frame } from "../base/frame.ts";
import type { Action } from "../flow/bot.ts";
import { confirmLastGesture } from "../flow/chore/pop-ups.ts";
import { isMade } from "../profile/plain-steps.ts";
import { assemble } from "../run/assemble.ts";
import type { Session } from "../run/session.ts";
import { Demonstration, type UserInput } from "./demonstration.ts";
import { type Draft, type Row, withoutPlace } from "./draft.ts";
import { withKey } from "./step-text.ts";
import { type Opening, Workspace } from "./workspace.ts";
import { type PerformOptions, recordingOfSteps } from "./written-steps.ts";

/** What came of a step when it was last tested. */
export interface TestResult {
  outcome: "playing" | "worked" | "skipped" | "failed" | "stopped";
  why?: string;
}

interface Picture {
  id: number;
  frame: Frame;
}

const [FRAMES_KEPT, MESSAGES_KEPT] = [12, 50];
/** One step is tried on the screen as it is, so it need not wait long. */
const TEST_SECONDS = 5;

/** A game and a draft, kept in step: a person's gestures go to both, and the steps can be played back. */
export class Recorder {
  readonly draft: Draft;
  readonly #demonstration: Demonstration;
  readonly #results = new WeakMap<Row, TestResult>();
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #isTesting = false;

  private constructor(
    readonly target: string,
    readonly workspace: Workspace,
    readonly session: Session,
    /** The latest pictures, by their numbers. */
    private readonly frames: Map<number, Frame>,
    /** What the game and the steps have said since it was last asked for. */
    private readonly messages: string[],
  ) {
    this.draft = workspace.draft;
    this.#demonstration = new Demonstration(session.bot, this.draft, workspace.files);
  }

  static async open(opening: Opening, signal: AbortSignal): Promise<Recorder> {
    const { workspace, profile } = await Workspace.open(opening);
    const frames = new Map<number, Frame>();
    const onLook = ({ id, frame }: Picture): void => {
      frames.set(id, frame);
      frames.delete(id - FRAMES_KEPT);
    };
    try {
      const target = opening.target ?? profile.targets[0];
      if (!target) throw new UsageError(`${profile.source.file} names no target. Give --target.`);
      const messages: string[] = [];
      const onEvent = (event: BotEvent): void => {
        if (event.type === "log" || event.type === "dialog") messages.push(describeEvent(event));
        messages.splice(0, messages.length - MESSAGES_KEPT);
      };
      const session = await assemble(target, profile, { signal, onLook, onEvent, interrupts: profile.interrupts });
      return new Recorder(target, workspace, session, frames, messages);
    } catch (error) {
      await workspace.close();
      throw error;
    }
  }

  get isTesting(): boolean {
    return this.#isTesting;
  }

  resultOf(row: Row): TestResult | undefined {
    return this.#results.get(row);
  }

  /** While a gesture or a test is under way, this is what that last saw. */
  async look(): Promise<Picture> {
    if (!this.#waiting || !this.frames.size) await this.#inOrder(() => this.session.bot.screen.lookAgain());
    const id = Math.max(...this.frames.keys());
    return { id, frame: this.frames.get(id) as Frame };
  }

  /** `frameId` is of the picture that the person saw. */
  record(input: UserInput, frameId: number): Promise<void> {
    const seen = this.frames.get(frameId);
    return this.demonstrate(async (demonstration) =>
      demonstration.show(input, seen ?? (await this.session.bot.screen.look())),
    );
  }

  /** Plays the game and adds to the draft, as one change. */
  async demonstrate<T>(work: (demonstration: Demonstration) => Promise<T>): Promise<T> {
    this.#refuseIfTesting();
    return this.#inOrder(() =>
      this.draft.asOneChange(() => work(this.#demonstration)).finally(() => this.workspace.keep()),
    );
  }

  /** Plays steps that are given as data, and records each that works. */
  perform(steps: readonly unknown[], options: PerformOptions): Promise<void> {
    return this.demonstrate(async (demonstration) =>
      this.session.play(await recordingOfSteps(demonstration, this.draft, steps, options)),
    );
  }

  takeMessages(): string[] {
    return this.messages.splice(0);
  }

  /** Changes the draft by hand, after whatever was asked before. */
  async edit<T>(change: (draft: Draft) => T | Promise<T>): Promise<T> {
    return this.demonstrate(async (demonstration) => {
      demonstration.startAfresh();
      return change(this.draft);
    });
  }

  /** Plays one step on the screen as it is now, or else all of them. It stops at the first that fails. */
  async test(id?: number): Promise<void> {
    this.#refuseIfTesting();
    this.#isTesting = true;
    await this.#inOrder(async () => {
      const rows = id === undefined ? this.draft.rows : [this.draft.rowWith(id)];
      this.draft.requireAccepted(rows);
      for (const row of this.draft.rows) this.#results.delete(row);
      this.#demonstration.startAfresh();
      const isHurried = ({ step }: Row): boolean => id !== undefined && !step.seconds && !step.optional && !step.if;
      const texts = rows.map((row) => (isHurried(row) ? withKey(row.text, "seconds", TEST_SECONDS) : row.text));
      await this.session.play(this.#reporting(rows, await this.draft.load(texts), id === undefined));
      for (const row of rows)
        if (this.resultOf(row)?.outcome === "playing") this.#results.set(row, { outcome: "stopped" });
    }).finally(() => {
      this.#isTesting = false;
    });
  }

  restartGame(): Promise<void> {
    const { input } = this.session.bot;
    return this.edit(() => {
      if (input.canRestart) return input.perform([{ kind: "restart" }]);
      throw new BotError("unsupported", "This target cannot restart its game. Do it by hand.");
    });
  }

  /** Gives the file that holds the unsaved steps, if there are any. */
  async close(unsaved: "keep" | "discard" = "keep"): Promise<string | undefined> {
    await this.session.close();
    await this.#queue;
    return this.workspace.close(unsaved);
  }

  #reporting(rows: readonly Row[], steps: Action[], isWhole: boolean): Action {
    return async (bot) => {
      for (const [i, row] of rows.entries()) {
        this.#results.set(row, { outcome: "playing" });
        try {
          const outcome = (await isMade(bot, steps[i])) ? "worked" : "skipped";
          if (isWhole && i === rows.length - 1) await confirmLastGesture(bot);
          this.#results.set(row, { outcome });
        } catch (error) {
          if (bot.signal.aborted) throw error;
          this.#results.set(row, {
            outcome: "failed",
            why: withoutPlace(messageOf(error)).replace(/^\(\w+\) failed\. /, ""),
          });
          return;
        }
      }
    };
  }

  #refuseIfTesting(): void {
    if (this.#isTesting) throw new BotError("busy", "A test is playing. Wait for it, or stop it.");
  }

  #inOrder<T>(work: () => Promise<T>): Promise<T> {
    this.#waiting++;
    const result = this.#queue.then(work).finally(() => this.#waiting--);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
