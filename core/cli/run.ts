import { untilAborted } from "../base/clock.ts";
import { Fleet, planRun } from "../runtime/worker/fleet.ts";
import { openInBrowser } from "../web/open-in-browser.ts";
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
  const dashboard = ui ? await (await import("../web/dashboard/routes.ts")).serveDashboard() : undefined;
  try {
    const plan = await planRun(request, signal);

    const fleet = dashboard ? dashboard.runs.start(plan) : new Fleet(plan.jobs);
    // Even a run that was cancelled while it was planned starts, so that it ends with a summary as every other does.
    void untilAborted(signal).then(() => fleet.cancel());
    if (dashboard) {
      console.error(`The dashboard is at ${dashboard.url}`);
      openInBrowser(dashboard.url);
    }
    if (json)
      fleet.events.subscribe((event) => event.type !== "miss" && process.stdout.write(`${JSON.stringify(event)}\n`));
    else showInTerminal(fleet.events, [...fleet.workers.keys()]);
    const outcome = await fleet.outcome;
    if (outcome === "cancelled") console.error("Cancelled.");
    if (dashboard && process.stdout.isTTY && !signal.aborted) {
      console.error("The dashboard stays open. Ctrl+C stops it.");
      await untilAborted(signal);
    }
    return EXIT[outcome];
  } finally {
    await dashboard?.close();
  }
}
