import { startInspectorTab } from "./inspector-tab.ts";
import { startRunTab } from "./run-tab.ts";
import { showProblem } from "./shell.ts";
import { startTraceTab } from "./trace-tab.ts";

function showTab(): void {
  const chosen = location.hash.slice(1) || "run";
  for (const tab of document.querySelectorAll<HTMLElement>("[data-tab]")) tab.hidden = tab.dataset.tab !== chosen;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a"))
    link.ariaCurrent = String(link.hash === `#${chosen}`);
}

addEventListener("hashchange", showTab);
showTab();
await Promise.all([startRunTab(), startInspectorTab(), startTraceTab()]).catch(showProblem);
