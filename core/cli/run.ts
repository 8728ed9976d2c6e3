import { once } from "node:events";
import { openInBrowser } from "../page-server.ts";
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
  const request = { profile, targets: target, ...rest };
  const dashboard = ui ? await (await import("../dashboard/server.ts")).serveDashboard() : undefined;
  try {
    const fleet = dashboard ? await dashboard.runs.start(request, signal) : new Fleet(await planJobs(request, signal));
    if (signal.aborted) fleet.cancel();
    signal.addEventListener("abort", () => fleet.cancel());
    if (dashboard) console.error(`The dashboard is at ${dashboard.url}`);
    if (dashboard) openInBrowser(dashboard.url);
    if (json)
      fleet.events.subscribe((event) => event.type !== "miss" && process.stdout.write(`${JSON.stringify(event)}\n`));
    else showInTerminal(fleet.events, [...fleet.workers.keys()]);
    const outcome = await fleet.outcome;
    if (outcome === "cancelled") console.error("Cancelled.");
    if (dashboard && process.stdout.isTTY && !signal.aborted) {
      console.error("The dashboard stays open. Ctrl+C stops it.");
      await once(signal, "abort");
    }
    return EXIT[outcome];
  } finally {
    await dashboard?.close();
  }
}
