import { type BotEvent, scoreOf } from "../base/events.ts";
import { Held } from "../base/held.ts";

/** What a run's events have told so far, for when its process ends without a word. */
export class RunTotals {
  readonly held: Held = new Held();
  /** Of the latest event. */
  time = 0;
  hasSummary = false;
  readonly #began = performance.now();
  #completed = 0;
  #lost = 0;
  #gestures = 0;

  follow(event: BotEvent): void {
    this.time = event.time;
    if (event.type === "summary") this.hasSummary = true;
    if (event.type === "completed") this.#completed = event.completed;
    if (event.type === "lost") this.#lost = event.lost;
    if (event.type !== "gesture" || event.dryRun) return;
    this.held.follow(event.gesture);
    if (event.gesture.kind !== "hover") this.#gestures++;
  }

  get summary(): BotEvent {
    const seconds = Math.round(performance.now() - this.#began) / 1000;
    return {
      type: "summary",
      ...scoreOf(this.#completed, this.#lost),
      gestures: this.#gestures,
      seconds,
      time: this.time,
    };
  }
}
