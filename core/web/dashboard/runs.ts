import { BotError } from "../../base/errors.ts";
import type { BotEvent } from "../../base/events.ts";
import type { Frame } from "../../base/frame.ts";
import { sum } from "../../base/statistics.ts";
import { diagramsOf, type MachineDiagram } from "../../flow/diagram.ts";
import type { RunPlan } from "../../process/run-plan.ts";
import { WorkerPool } from "../../process/worker-pool.ts";
import type { Outcome } from "../../run/routine.ts";

/** All that a tab shows of a run, but for its log and screen. */
export interface RunView {
  number: number;
  request: RunPlan["request"];
  askedTargets: string[];
  minutes?: number;
  /** The count that it stops at, be it asked for or the profile's. */
  limit?: number;
  diagrams: MachineDiagram[];
  status: "running" | "paused" | Outcome;
  completed: number;
  /** Paused by the Pause button, and not by the device. */
  isHeld: boolean;
  /** Why it is paused, or has failed. */
  reason?: string;
  /** The code of its failure. */
  code?: string;
}

/** `at` is the time of day, which a practice game's own clock does not keep. */
export type LoggedEvent = BotEvent & { at: number };

export interface Update {
  run?: RunView;
  events: LoggedEvent[];
  /** How many events the run has had. */
  total?: number;
}

const REMEMBERED_EVENTS = 400;
const BATCH_MS = 150;

/** The dashboard's one run at a time. */
export class Runs {
  pool: WorkerPool | undefined;
  view: RunView | undefined;
  #recent: LoggedEvent[] = [];
  #total = 0;
  /** By target. */
  readonly #completed = new Map<string | undefined, number>();
  readonly #pauses = new Map<string | undefined, string>();

  get isLive(): boolean {
    return this.view?.status === "running" || this.view?.status === "paused";
  }

  /** What is new to one who has had so many events of that run. */
  since(run: number, events: number): Update {
    const unseen = this.#total - (run === this.view?.number ? events : 0);
    return { run: this.view, events: unseen > 0 ? this.#recent.slice(-unseen) : [], total: this.#total };
  }

  /** Reports each change. Returns the way to stop watching. */
  watch(watcher: (update: Update) => void): () => void {
    let told = { run: 0, total: 0, status: "never" };
    const tell = (): void => {
      const update = this.since(told.run, told.total);
      const now = { run: this.view?.number ?? 0, total: this.#total, status: this.view?.status ?? "idle" };
      if (update.events.length || now.status !== told.status || now.run !== told.run) watcher(update);
      told = now;
    };
    tell();
    const timer = setInterval(tell, BATCH_MS);
    return () => clearInterval(timer);
  }

  /** What that target saw last, or else the first. */
  async latestLook(target: string | null): Promise<{ id: number; frame: Frame } | undefined> {
    const workers = this.pool?.workers;
    return (workers?.get(target ?? "") ?? workers?.values().next().value)?.latestFrame();
  }

  start(plan: RunPlan): WorkerPool {
    if (this.isLive) throw new BotError("busy", "A run is under way. Cancel it first.");
    const view: RunView = {
      number: (this.view?.number ?? 0) + 1,
      request: plan.request,
      askedTargets: plan.askedTargets,
      minutes: plan.profile.data.minutes,
      limit: plan.request.count ?? plan.profile.data.count,
      diagrams: diagramsOf(plan.profile.action, plan.profile.interrupts),
      status: "running",
      completed: 0,
      isHeld: false,
    };
    const pool = new WorkerPool(plan);
    this.pool = pool;
    this.view = view;
    this.#recent = [];
    this.#total = 0;
    this.#completed.clear();
    this.#pauses.clear();
    pool.events.subscribe((event) => this.#follow(view, event));
    void pool.outcome.then((status) => Object.assign(view, { status, reason: view.code && view.reason }));
    return pool;
  }

  pause(paused: boolean): void {
    if (!this.view || !this.isLive) return;
    for (const worker of this.pool?.workers.values() ?? []) worker.pause(paused);
    Object.assign(this.view, { isHeld: paused, status: paused ? "paused" : "running" });
  }

  #follow(view: RunView, event: BotEvent): void {
    if (event.type === "miss" || event.type === "board") return;
    this.#recent = [...this.#recent, { ...event, at: Date.now() }].slice(-REMEMBERED_EVENTS);
    this.#total++;
    if (event.type === "completed") {
      this.#completed.set(event.target, event.completed);
      view.completed = sum(this.#completed.values());
    }
    if (event.type === "error") Object.assign(view, { reason: event.message, code: event.code });
    if (event.type !== "paused" && event.type !== "resumed") return;
    if (event.type === "paused") this.#pauses.set(event.target, event.reason);
    else this.#pauses.delete(event.target);
    view.status = view.isHeld || this.#pauses.size ? "paused" : "running";
    if (!view.code) view.reason = [...this.#pauses.values()][0];
  }
}
