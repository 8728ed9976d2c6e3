import { BotError } from "../../base/errors.ts";
import type { BotEvent } from "../../base/events.ts";
import { diagramsOf, type MachineDiagram } from "../../machine/diagram.ts";
import type { Outcome } from "../../runtime/job.ts";
import { Fleet, type RunPlan } from "../../runtime/worker/fleet.ts";

export interface RunView {
  number: number;
  request: RunPlan["request"];
  diagrams: MachineDiagram[];
  status: "running" | "paused" | Outcome;
}

export type Update = { run?: RunView; events: BotEvent[] };

const REMEMBERED_EVENTS = 400;
const BATCH_MS = 150;

/** The dashboard's one run at a time, and those who watch it. */
export class Runs {
  fleet: Fleet | undefined;
  view: RunView | undefined;
  #recent: BotEvent[] = [];
  #unsent: BotEvent[] = [];
  readonly #watchers = new Set<(update: Update) => void>();

  get isLive(): boolean {
    return this.view?.status === "running" || this.view?.status === "paused";
  }

  /** Returns the way to stop watching. */
  watch(watcher: (update: Update) => void): () => void {
    this.#publish();
    this.#watchers.add(watcher);
    watcher({ run: this.view, events: this.#recent });
    return () => this.#watchers.delete(watcher);
  }

  start(plan: RunPlan): Fleet {
    const { request, profile } = plan;
    if (this.isLive) throw new BotError("busy", "A run is under way. Cancel it first.");
    const view: RunView = {
      number: (this.view?.number ?? 0) + 1,
      request,
      diagrams: diagramsOf(profile.action, profile.interrupts),
      status: "running",
    };
    const fleet = new Fleet(plan);
    [this.fleet, this.view, this.#recent] = [fleet, view, []];
    fleet.events.subscribe((event) => {
      if (event.type !== "miss" && event.type !== "board" && this.#unsent.push(event) === 1)
        setTimeout(() => this.#publish(), BATCH_MS);
    });
    void fleet.outcome.then((outcome) => this.#setStatus(outcome));
    this.#publish();
    return fleet;
  }

  pause(paused: boolean): void {
    if (!this.isLive) return;
    for (const worker of this.fleet?.workers.values() ?? []) worker.pause(paused);
    this.#setStatus(paused ? "paused" : "running");
  }

  #setStatus(status: RunView["status"]): void {
    if (this.view) this.view.status = status;
    this.#publish();
  }

  #publish(): void {
    const events = this.#unsent.splice(0);
    this.#recent = [...this.#recent, ...events].slice(-REMEMBERED_EVENTS);
    for (const watcher of this.#watchers) watcher({ run: this.view, events });
  }
}
