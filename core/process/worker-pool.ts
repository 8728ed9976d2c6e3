import { type Observable, Subject } from "rxjs";
import { type BotEvent, type Summary, scoreOf } from "../base/events.ts";
import type { Job } from "../run/job.ts";
import type { Outcome } from "../run/routine.ts";
import type { RunPlan } from "./run-plan.ts";
import { tellWebhook } from "./webhook.ts";
import { Worker } from "./worker.ts";

function addUp(summaries: Summary[], seconds: number): Summary {
  const total = (count: (summary: Summary) => number | undefined): number =>
    summaries.reduce((sum, summary) => sum + (count(summary) ?? 0), 0);
  const practice = summaries.some((summary) => summary.practice)
    ? { solved: total(({ practice }) => practice?.solved), mistakes: total(({ practice }) => practice?.mistakes) }
    : undefined;
  const overtaken = summaries.some(({ practice }) => practice?.overtaken !== undefined)
    ? { overtaken: total(({ practice }) => practice?.overtaken) }
    : {};
  return {
    type: "summary",
    ...scoreOf(
      total(({ completed }) => completed),
      total(({ lost }) => lost),
    ),
    gestures: total(({ gestures }) => gestures),
    seconds,
    practice: practice && { ...practice, ...overtaken },
  };
}

/** Jobs running side by side, with one stream of events that ends in one summary. A failure leaves the rest running. */
export class WorkerPool {
  readonly events: Observable<BotEvent>;
  readonly outcome: Promise<Outcome>;
  readonly workers: ReadonlyMap<string, Worker>;

  constructor({ jobs, profile }: RunPlan) {
    const began = performance.now();
    const events = new Subject<BotEvent>();
    const summaries: Summary[] = [];
    let latest = 0;
    const { webhook } = profile.data;
    const toTell = new Map<Job, BotEvent[]>(jobs.map((job) => [job, []]));
    const relay = (job: Job) => (event: BotEvent) => {
      const { target } = job;
      if (event.type === "error" || event.type === "chore") toTell.get(job)?.push(event);
      latest = Math.max(latest, event.time);
      if (event.type === "summary") summaries.push(event);
      if (jobs.length > 1)
        events.next(event.type === "summary" ? { ...event, type: "ended", target } : { ...event, target });
      else if (event.type !== "summary") events.next(event);
    };
    this.events = events;
    this.workers = new Map(jobs.map((job) => [job.target, new Worker(job, relay(job))]));
    const ending = async (job: Job): Promise<Outcome> => {
      const outcome = await (this.workers.get(job.target) as Worker).outcome;
      const why =
        webhook && !job.dryRun && outcome !== "cancelled" && (await tellWebhook(webhook, job, toTell.get(job) ?? []));
      if (why) events.next({ type: "log", message: `The webhook was not told: ${why}.`, time: latest });
      return outcome;
    };
    this.outcome = Promise.all(jobs.map(ending)).then((outcomes) => {
      events.next({ ...addUp(summaries, Math.round(performance.now() - began) / 1000), time: latest });
      events.complete();
      return (["cancelled", "failed"] as const).find((outcome) => outcomes.includes(outcome)) ?? "done";
    });
  }

  cancel(): void {
    for (const worker of this.workers.values()) worker.cancel();
  }
}
