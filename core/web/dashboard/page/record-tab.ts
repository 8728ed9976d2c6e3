// The Record tab. The server holds the steps, so a reload or a second tab shows the same ones.

import type { HistoryEntry } from "../../../routine/history.ts";
import type { Change, Recording } from "../record-routes.ts";
import { startGamePicture } from "./record-game.ts";
import { StepView } from "./record-step.ts";
import { call, element, forThePage, isOnShow, keepOn, on, shown, unlessDoubleClick } from "./shell.ts";

const [STEPS_EVERY_MS, LONGEST_PRESS_MS] = [400, 1000];

const views = new Map<number, StepView>();
let revision = 0;
/** Requests reach the server in the order that they were made. */
let queue: Promise<unknown> = Promise.resolve();
let pending = 0;
/** Goes up with each request, so that the answer to an earlier question is not shown over its own. */
let asked = 0;

/** A press on a button sends the edit that it leaves. The answer may not move that button before the press ends. */
let released: Promise<unknown> = Promise.resolve();

function say(words: string): void {
  element("recording").textContent = words;
}

function showSteps({ steps, insertBefore }: Recording): void {
  const list = element("recorded-steps");
  for (const [id, view] of views) {
    if (steps.some((step) => step.id === id)) continue;
    views.delete(id);
    view.item.remove();
  }
  for (const [index, step] of steps.entries()) {
    const view = views.get(step.id) ?? new StepView(step.id, { change, test });
    views.set(step.id, view);
    view.show(step, index + 1, step.id === insertBefore);
    const focused = document.activeElement;
    if (list.children[index] !== view.item) list.insertBefore(view.item, list.children[index] ?? null);
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
  }
}

function show(recording: Recording): void {
  const { every, file, canUndo, isTesting, steps, hasUnsavedChanges } = recording;
  revision = recording.revision;
  showSteps(recording);
  const period = String(Object(every).period ?? every ?? "");
  if (document.activeElement !== element("every"))
    element("every").value = /^(|hour|day|week)$/.test(period) ? period : "written";
  element("undo").disabled = !canUndo || isTesting;
  element("test-all").disabled = !steps.length || isTesting;
  element("stop-test").disabled = !isTesting;
  element("save").hidden = !file;
  element("save").textContent = `Save ${file}`;
  element("close-recorder").hidden = !recording.canClose;
  element("unsaved").hidden = !hasUnsavedChanges;
}

async function request<T>(route: string, body: () => object): Promise<T> {
  pending++;
  asked++;
  say("Working…");
  const result = queue.then(async () => {
    const answer = await call<T>(`record/${route}`, body());
    await released;
    show(await call("record"));
    return answer;
  });
  queue = result.catch(() => undefined);
  try {
    return await result;
  } finally {
    say(--pending ? "Working…" : "Ready.");
  }
}

async function change(made: Change): Promise<void> {
  await request("edit", () => ({ change: made }));
}

async function sendEdits(): Promise<void> {
  for (const view of views.values()) await view.sendEdit();
}

async function test(id?: number): Promise<void> {
  await sendEdits();
  await request("test", () => ({ id, revision }));
}

async function save(as: string, name?: string): Promise<void> {
  await sendEdits();
  const file = await request<string>("save", () => ({ name, as, revision }));
  const next = element("close-recorder").hidden
    ? `Stop the recorder with Ctrl+C, and play it with: npx tapwright run ${file}`
    : `Close the recorder, and play ${file} from the Run tab.`;
  say(`Saved. ${next}`);
}

function watchControls(): void {
  const undo = (): Promise<void> => change({ kind: "undo" });
  const onClick = (id: string, handle: () => unknown): void =>
    element(id).addEventListener("click", unlessDoubleClick(shown(handle)));
  on("undo", "click", undo);
  onClick("test-all", () => test());
  onClick("close-recorder", async () => {
    await sendEdits();
    const unsaved = await call<string | null>("record/close", {});
    if (unsaved) alert(`Your unsaved steps are kept in ${unsaved}`);
    reloadOn("run");
  });
  onClick("stop-test", () => call("record/stop", {}));
  onClick("restart-game", () => request("restart", () => ({})));
  onClick("add-step", async () => {
    await change({ kind: "add" });
    views.get(Math.max(...views.keys()))?.focus();
  });
  on("every", "change", () => change({ kind: "every", period: (element("every").value || undefined) as "day" }));
  onClick("save", () => save("profile"));
  for (const as of ["profile", "typescript"]) onClick(`save-${as}`, () => save(as, element("bot-name").value));
  addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
    const isTyping = target instanceof HTMLElement && target.matches("textarea, input");
    if (key === "z" && (ctrlKey || metaKey) && !isTyping && isOnShow("record")) void shown(undo)();
  });
  addEventListener("pointerdown", () => {
    released = new Promise((resolve) => {
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, resolve, { once: true });
      setTimeout(resolve, LONGEST_PRESS_MS);
    });
  });
  addEventListener("pagehide", () => {
    for (const { unsentEdit } of views.values()) if (unsentEdit) void call("record/edit", { change: unsentEdit }, true);
  });
}

/** The page is set up for one recorder, or none. */
function reloadOn(tab: string): void {
  location.hash = tab;
  location.reload();
}

/** Counted from 1, as a failure's message names it. */
export function stepNumberOf({ error }: HistoryEntry): number | undefined {
  const number = error?.message.match(/\bstep (\d+)/)?.[1];
  return number ? Number(number) : undefined;
}

/** Opens the recorder on the chore that failed, at its step. */
export async function mend(run: HistoryEntry): Promise<void> {
  await call("home/mend", run);
  sessionStorage.setItem("failure", JSON.stringify({ step: stepNumberOf(run), message: run.error?.message }));
  reloadOn("record");
}

function showFailure({ steps }: Recording): void {
  const { step, message } = JSON.parse(sessionStorage.getItem("failure") ?? "{}");
  sessionStorage.removeItem("failure");
  const view = views.get(steps[step - 1]?.id);
  view?.item.classList.add("failed");
  view?.focus();
  if (message) say(forThePage(message));
}

export async function startRecordTab(): Promise<void> {
  on("no-recorder", "submit", async () => {
    await call("record/open", { target: element("record-target").value });
    reloadOn("record");
  });
  const recording = await call<Recording | null>("record");
  if (!recording) return;
  element("no-recorder").hidden = true;
  for (const part of document.querySelectorAll<HTMLElement>("[data-recorder]")) part.hidden = false;
  show(recording);
  say(`Recording on ${recording.target}.`);
  showFailure(recording);
  watchControls();
  startGamePicture(
    shown((doing, frame) => {
      const answer = element("answer-ok").checked || undefined;
      element("answer-ok").checked = false;
      return request("do", () => ({ doing: { ...doing, answer }, frame }));
    }),
  );
  void keepOn(STEPS_EVERY_MS, async () => {
    const before = asked;
    const now = isOnShow("record") && (await call<Recording | null>("record"));
    if (now && before === asked && now.revision >= revision && (!pending || now.isTesting)) show(now);
  });
}
