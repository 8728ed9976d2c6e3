import { startForm } from "./form.ts";
import { showHome, startHomeTab } from "./home-tab.ts";
import { startInspectorTab } from "./inspector-tab.ts";
import { startRecordTab } from "./record-tab.ts";
import { startRunTab } from "./run-tab.ts";
import { call, element, shown, showProblem } from "./shell.ts";
import { startTraceTab } from "./trace-tab.ts";

const tabs = [...document.querySelectorAll<HTMLElement>("[data-tab]")];

const isRecording = Boolean(await call("record").catch(showProblem));

/** Until something has run, Home has nothing to show. */
const firstTab = (await showHome().catch(showProblem)) ? "home" : "run";

function showTab(): void {
  const tabAt = (hash: string): HTMLElement | undefined => tabs.find(({ dataset }) => `#${dataset.tab}` === hash);
  const chosen = tabAt(location.hash) ?? (tabAt(`#${firstTab}`) as HTMLElement);
  for (const tab of tabs) tab.hidden = tab !== chosen;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a"))
    link.ariaCurrent = String(link.hash === `#${chosen.dataset.tab}`);
  element("choice").hidden = chosen.dataset.tab !== "run" && (chosen.dataset.tab !== "inspector" || isRecording);
}

addEventListener("hashchange", shown(showTab));
addEventListener("hashchange", () => location.hash === "#home" && showHome().catch(showProblem));
showTab();
element("target").addEventListener("keydown", ({ key }) => {
  if (key === "Enter") element(location.hash === "#inspector" ? "freeze" : "start").click();
});
await startForm().catch(showProblem);
await Promise.all([startHomeTab(), startRunTab(), startRecordTab(), startInspectorTab(), startTraceTab()]).catch(
  showProblem,
);
