// Plays the chores of a profile that are due, each with its journal and its line in the history.
import { resolve } from "node:path";
import { BotError, codeOf, messageOf } from "../base/errors.ts";
import type { Emit, EventBody } from "../base/events.ts";
import { isIrreversible, Journal, type JournalEntry } from "../flow/chore/journal.ts";
import { forgetLastGesture } from "../flow/chore/pop-ups.ts";
import { UNKNOWN_OUTCOME } from "../flow/chore/steps.ts";
import { within } from "../flow/scope.ts";
import type { Chore } from "../profile/builder.ts";
import type { Profile } from "../profile/load.ts";
import { HistoryWriter } from "../routine/history.ts";
import type { RunStore } from "../routine/run-store.ts";
import { type ChoreState, standingOf } from "../routine/schedule.ts";
import type { Session } from "./session.ts";

export type Outcome = "done" | "failed" | "cancelled";
export type Failure = Extract<EventBody, { type: "error" }>;

/** How to choose among the chores. */
export interface RoutineOptions {
  target: string;
  /** Only these. */
  chores?: string[];
  /** Forget what an unfinished chore has done in this period. */
  fromStart?: boolean;
  /** Leave a failed chore alone until its next try is due. */
  pacesRetries?: boolean;
}

/** What a routine needs of its run. */
export interface Stage {
  /** It has none in a dry run or a replay, which remember nothing. */
  store?: RunStore;
  cancel: AbortSignal;
  emit: Emit;
  /** Opens the target, the first time. */
  open(): Promise<Session>;
  /** Saves the evidence of an error, and tells of it. */
  report(error: unknown, chore?: string): Promise<Failure>;
}

export class Routine {
  #history: HistoryWriter | undefined;
  #hasFailed = false;

  constructor(
    private readonly profile: Profile,
    private readonly options: RoutineOptions,
    private readonly stage: Stage,
  ) {}

  /** Is handed each message of the run. */
  log(message: string): void {
    this.#history?.log(message);
  }

  /** One that fails leaves the rest to run. */
  async play(): Promise<Outcome> {
    const { chores: asked } = this.options;
    let session: Session | undefined;
    const open = async (): Promise<Session> => {
      session = await this.stage.open();
      return session;
    };
    for (const chore of this.profile.chores.filter(({ name }) => !asked || asked.includes(name))) {
      if (!(await this.#isDue(chore))) continue;
      const outcome = await this.#playOne(chore, open);
      if (outcome === "cancelled") return outcome;
      if (session?.isOver) break;
      if (session && outcome === "failed") await this.#goHome(session);
    }
    return this.#hasFailed ? "failed" : "done";
  }

  /** A chore of a routine goes by its name, and a profile's only job by none. */
  #nameOf({ name }: Chore): string | undefined {
    return this.profile.data.chores && name;
  }

  async #standingOf(chore: Chore): ReturnType<typeof standingOf> {
    const { store } = this.stage;
    const now = new Date();
    return store && chore.every
      ? standingOf(chore.every, await store.choreState(this.#nameOf(chore)), now)
      : { dueAt: now };
  }

  async #isDue(chore: Chore): Promise<boolean> {
    const { fromStart, pacesRetries } = this.options;
    const { state, dueAt } = await this.#standingOf(chore);
    const name = this.#nameOf(chore);
    if (!state || (pacesRetries && dueAt <= new Date())) return true;
    if (pacesRetries && !state.isDone) return false;
    if (state.isDone) {
      const message = `Done already, at ${new Date(state.at).toLocaleString()}. It is due again at ${dueAt.toLocaleString()}.`;
      if (!pacesRetries || !name) this.stage.emit({ type: "log", message: name ? `${name}: ${message}` : message });
      return false;
    }
    if (!state.doubt || fromStart) return true;
    this.#hasFailed = true;
    this.stage.emit({ type: "error", code: UNKNOWN_OUTCOME, message: state.doubt, chore: name, isOld: true });
    return false;
  }

  async #playOne(chore: Chore, open: () => Promise<Session>): Promise<Outcome> {
    const { store, emit, cancel, report } = this.stage;
    const name = this.#nameOf(chore);
    const job = { profile: resolve(this.profile.source.file), chore: chore.name, target: this.options.target };
    const onFailure = (error: unknown): void =>
      emit({ type: "log", message: `This run is not in the history. ${messageOf(error)}` });
    const history = store && new HistoryWriter(job, onFailure);
    await history?.save();
    if (name) emit({ type: "chore", name, status: "started" });
    this.#history = history;
    let [outcome, completed]: [Outcome, number] = ["done", 0];
    let failure: Failure | undefined;
    try {
      completed = await this.#playJournaled(chore, open);
    } catch (error) {
      outcome = cancel.aborted ? "cancelled" : "failed";
      failure = cancel.aborted ? undefined : await report(error, name);
      if (failure) history?.log(failure.message);
    }
    this.#history = undefined;
    this.#hasFailed ||= outcome === "failed";
    const { code = "", message = "", frameFile, traceFile } = failure ?? {};
    await history?.end({ outcome, completed, error: failure && { code, message }, frameFile, traceFile });
    if (name) emit({ type: "chore", name, status: outcome });
    return outcome;
  }

  /** Gives its wins. */
  async #playJournaled(chore: Chore, open: () => Promise<Session>): Promise<number> {
    const store = chore.every ? this.stage.store : undefined;
    const began = new Date().toISOString();
    const { state: earlier } = await this.#standingOf(chore);
    const entries = this.options.fromStart ? [] : (earlier?.journal ?? []);
    const state: ChoreState = {
      at: earlier?.at ?? began,
      tries: (earlier?.tries ?? 0) + 1,
      lastTryAt: began,
      journal: entries,
    };
    const save = async (): Promise<void> => store?.setChoreState(this.#nameOf(chore), state);
    // A store that cannot be written stops the chore here, before any gesture.
    await save();
    const session = await open();
    // Recorded steps are often found by their pictures, so the reader can load while the first ones play.
    if (this.profile.isChore) session.bot.eyes.ocr.prepare?.();
    let hasSpent = entries.some(isIrreversible);
    const write = (journal: readonly JournalEntry[]): Promise<void> => {
      // A chore that began just before a reset belongs to the period that it spends in.
      if (!hasSpent && journal.some(({ outcome }) => outcome === "unknown"))
        [hasSpent, state.at] = [true, new Date().toISOString()];
      state.journal = [...journal];
      return save();
    };
    const journal = store ? new Journal(entries, write) : undefined;
    if (journal?.isResumed) {
      this.stage.emit({ type: "log", message: "Going on from where the last run stopped." });
      await this.#goHome(session);
    }
    const winsBefore = session.totals.completed;
    forgetLastGesture(session.bot);
    try {
      await session.play((bot) => chore.action(within(bot, { journal })));
      if (chore === this.profile.chores.at(-1)) session.requireReplayed();
      if (session.isTimeUp && this.profile.isChore)
        throw new BotError("time-up", "Its minutes were up before its last step.");
      Object.assign(state, session.isTimeUp ? {} : { isDone: true, journal: [] });
      return session.totals.completed - winsBefore;
    } catch (error) {
      if (codeOf(error) === UNKNOWN_OUTCOME) state.doubt = messageOf(error);
      throw error;
    } finally {
      state.lastTryAt = new Date().toISOString();
      await save();
    }
  }

  async #goHome(session: Session): Promise<void> {
    const { home } = this.profile;
    forgetLastGesture(session.bot);
    await (home ? session.play(home) : undefined)?.catch((error: unknown) => {
      if (!this.stage.cancel.aborted)
        this.stage.emit({ type: "log", message: `It did not get home. ${messageOf(error)}` });
    });
  }
}
