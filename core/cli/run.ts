import { Fleet, planJobs } from "../runtime/fleet.ts";
import { cancellation, EXIT } from "./exit.ts";
import { showInTerminal } from "./terminal.ts";

interface Options {
  target?: string[];
  count?: number;
  set?: string[];
  dryRun?: boolean;
  trace?: string;
  ui?: boolean;
  json?: boolean;
}

export default async function run(profile: string, { target, json, ui, ...rest }: Options): Promise<number> {
  const signal = cancellation();
  const jobs = await planJobs({ profile, targets: target, ...rest }, signal);
  if (signal.aborted) return EXIT.cancelled;
  const fleet = new Fleet(jobs);
  signal.addEventListener("abort", () => fleet.cancel());
  if (json)
    fleet.events.subscribe((event) => event.type !== "miss" && process.stdout.write(`${JSON.stringify(event)}\n`));
  else showInTerminal(fleet.events, [...fleet.workers.keys()]);
  const outcome = await fleet.outcome;
  if (outcome === "cancelled") console.error("Cancelled.");
  return EXIT[outcome];
}
