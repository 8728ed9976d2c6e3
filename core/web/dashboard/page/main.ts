import { startForm } from "./form.ts";
import { startInspectorTab } from "./inspector-tab.ts";
import { startRecordTab } from "./record-tab.ts";
import { startRunTab } from "./run-tab.ts";
import { call, element, shown, showProblem } from "./shell.ts";
import { startTraceTab } from "./trace-tab.ts";

const tabs = [...document.querySelectorAll<HTMLElement>("[data-tab]")];

const isRecording = Boolean(await call("record").catch(showProblem));

function showTab(): void {
  const chosen = tabs.find(({ dataset }) => `#${dataset.tab}` === location.hash) ?? tabs[0];
  for (const tab of tabs) tab.hidden = tab !== chosen;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a"))
    link.ariaCurrent = String(link.hash === `#${chosen.dataset.tab}`);
  element("choice").hidden = chosen.dataset.tab !== "run" && (chosen.dataset.tab !== "inspector" || isRecording);
}

addEventListener("hashchange", shown(showTab));
showTab();
element("target").addEventListener("keydown", ({ key }) => {
  if (key === "Enter") element(location.hash === "#inspector" ? "freeze" : "start").click();
});
await startForm().catch(showProblem);
await Promise.all([startRunTab(), startRecordTab(), startInspectorTab(), startTraceTab()]).catch(showProblem);
