// The Home tab: did it work last night?
import type { HistoryEntry } from "../../../routine/history.ts";
import type { ChoreView, RoutineView } from "../home-routes.ts";
import { fillForm } from "./form.ts";
import { mend } from "./record-tab.ts";
import { button, call, element, forThePage, isOnShow, keepOn, shortDate, tagged } from "./shell.ts";
import { openTrace } from "./trace-tab.ts";

const HOME_EVERY_MS = 3000;
const OUTCOMES = { done: "Done", failed: "Failed", cancelled: "Cancelled" };

/** What is drawn. It is drawn again only when it changes, so that the focus and an open list stay. */
let drawn = "";

function runLine(run: HistoryEntry, { hasSteps }: RoutineView): HTMLElement {
  const { outcome, startedAt, error, traceFile, completed } = run;
  const wins = completed && !hasSteps ? `, ${completed} won` : "";
  const line = tagged("div", "run", tagged("b", outcome, OUTCOMES[outcome]), ` ${shortDate(startedAt)}${wins}`);
  if (error) line.append(tagged("p", "bad", forThePage(error.message)));
  const actions = [
    ...(traceFile ? [button("See what happened", async () => openTrace(await call("home/trace", run)))] : []),
    ...(outcome === "failed" && hasSteps ? [button("Mend it", () => mend(run))] : []),
  ];
  if (actions.length) line.append(tagged("div", "row small", ...actions));
  return line;
}

function dueLine(dueAt: string | undefined): string {
  if (!dueAt) return "No schedule";
  return Date.parse(dueAt) <= Date.now() ? "Due now" : `Next due ${shortDate(dueAt)}`;
}

function choreRow({ name, dueAt, runs }: ChoreView, routine: RoutineView): HTMLElement {
  const [last, ...earlier] = runs.map((run) => runLine(run, routine));
  const history = tagged("details", "", tagged("summary", "", `Earlier runs (${earlier.length})`), ...earlier);
  const title = tagged("div", "", tagged("b", "", name), tagged("p", "hint", dueLine(dueAt)));
  return tagged("li", "chore", title, tagged("div", "", last ?? "It has not run yet.", earlier.length ? history : ""));
}

function routineCard(routine: RoutineView): HTMLElement {
  const { profile, target, chores, problem } = routine;
  const setUp = button("Set up a run", async () => {
    await fillForm({ profile, targets: [target] });
    location.hash = "run";
    element("start").focus();
  });
  const title = Object.assign(tagged("h3", "", profile.split(/[\\/]/).slice(-2).join("/")), { title: profile });
  return tagged(
    "section",
    "card",
    tagged("div", "row heading", tagged("div", "", title, tagged("p", "hint", `on ${target}`)), setUp),
    tagged("p", "bad", forThePage(problem ?? "")),
    tagged("ul", "chores", ...chores.map((chore) => choreRow(chore, routine))),
  );
}

/** Gives whether anything has ever run. */
export async function showHome(): Promise<boolean> {
  const routines = await call<RoutineView[]>("home");
  const now = JSON.stringify([routines, routines.flatMap(({ chores }) => chores.map(({ dueAt }) => dueLine(dueAt)))]);
  if (now !== drawn) element("routines").replaceChildren(...routines.map(routineCard));
  drawn = now;
  element("no-routines").hidden = routines.length > 0;
  return routines.length > 0;
}

export function startHomeTab(): void {
  void keepOn(HOME_EVERY_MS, async () => void (isOnShow("home") && (await showHome())));
}
