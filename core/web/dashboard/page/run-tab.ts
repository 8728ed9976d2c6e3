import { describeEvent } from "../../../base/describe.ts";
import type { BotEvent } from "../../../base/events.ts";
import type { LoggedEvent, RunView, Update } from "../runs.ts";
import { diagramOf } from "./diagram.ts";
import { formValues, offerTargets, showRequest } from "./form.ts";
import { clear, draw, overlayOf } from "./overlay.ts";
import {
  call,
  element,
  forThePage,
  isOnShow,
  item,
  keepOn,
  on,
  type Picture,
  ServerGone,
  showProblem,
} from "./shell.ts";

const STATE_EVERY_MS = 250;
const FRAME_EVERY_MS = 500;
const LOG_LINES = 200;
const SHOWN_GESTURES = 6;
/** Failures that another target would mend. */
const NO_TARGET = [
  "no-window",
  "several-windows",
  "no-display",
  "no-device",
  "several-devices",
  "no-adb",
  "adb-unreachable",
  "wayland",
  "page-failed",
];

let run: RunView | undefined;
let eventsSeen = 0;
let eventsDrawn = 0;
let isStarting = false;
let isGone = false;
let picture: Picture | undefined;
/** For each target: its latest state, then the gestures made in it. */
const eventsByTarget = new Map<string, BotEvent[]>();
const watched = element<HTMLSelectElement>("watched");
const canvas = element<HTMLCanvasElement>("live");

function begin(next: RunView): void {
  picture = undefined;
  clear(canvas);
  eventsByTarget.clear();
  element("log").replaceChildren();
  watched.replaceChildren(...next.request.targets.map((target) => new Option(target)));
  watched.hidden = next.request.targets.length < 2;
  showProblem();
  showRequest(next);
}

function follow(event: LoggedEvent): void {
  const target = event.target ?? watched.value;
  const [state, ...gestures] = eventsByTarget.get(target) ?? [event];
  if (event.type === "state") eventsByTarget.set(target, [event]);
  if (event.type === "gesture") {
    if (event.gesture.kind !== "hover")
      eventsByTarget.set(target, [state, ...[...gestures, event].slice(-SHOWN_GESTURES)]);
    if (!event.dryRun) return;
  }
  const time = new Date(event.at).toLocaleTimeString();
  const words = forThePage(describeEvent(event));
  const log = element("log");
  log.prepend(item([time, event.target, words].filter(Boolean).join("  "), event.type === "error" ? "bad" : ""));
  log.children[LOG_LINES]?.remove();
}

function showControls(): void {
  const isLive = !isGone && (run?.status === "running" || run?.status === "paused");
  const canStart = !isLive && !isStarting && !isGone;
  for (const [id, isOn] of Object.entries({ start: canStart, again: canStart && run, pause: isLive, cancel: isLive }))
    element(id).disabled = !isOn;
  element("pause").textContent = run?.isHeld && isLive ? "Resume" : "Pause";
  element("status").textContent = isGone ? "stopped" : (run?.status ?? "idle");
  element("is-dry").hidden = !run?.request.dryRun;
}

function showRun({ request, limit, minutes, completed, reason, code, diagrams }: RunView): void {
  const byWhom = request.count ? "" : ", as the profile says";
  const limits = [limit && `${limit}${byWhom}`, minutes && `${minutes} minutes`].filter(Boolean);
  const end = limits.length ? `stopping after ${limits.join(", or ")}` : "with no limit";
  element("playing").textContent = `${request.profile} on ${request.targets.join(" and ")}, ${end}.`;
  element("completed").textContent = String(completed);
  element("reason").textContent = code ? "" : (reason ?? "");
  const latest = eventsByTarget.get(watched.value)?.[0];
  const state = latest?.type === "state" ? latest : undefined;
  const diagram = diagrams.find(({ name }) => name === state?.machine) ?? diagrams[0];
  element("diagram").replaceChildren(diagram ? diagramOf(diagram, state?.state) : "");
}

async function showFailure({ code = "", reason = "" }: RunView): Promise<void> {
  if (NO_TARGET.includes(code)) await offerTargets(reason);
  else showProblem(new Error(reason));
}

async function refresh(): Promise<void> {
  const [before, asked] = [run, eventsSeen];
  try {
    const { run: next, events, total = 0 } = await call<Update>(`state?run=${run?.number ?? 0}&events=${asked}`);
    // Another refresh has overtaken this one.
    if (run !== before || !next) return;
    if (next.number !== before?.number) begin(next);
    run = next;
    eventsSeen = total;
    events.forEach(follow);
    if (events.length || next.status !== before?.status) showRun(next);
    if (next.code && (next.number !== before?.number || !before.code)) await showFailure(next);
  } catch (error) {
    isGone = error instanceof ServerGone;
    throw error;
  } finally {
    showControls();
  }
}

/** A box or a tap belongs to its own frame, since the next may be another screen. Strokes stay while play goes on. */
function eventsOn({ id }: Picture): BotEvent[] {
  const isStroke = (event: BotEvent): boolean =>
    run?.status === "running" && event.type === "gesture" && event.gesture.kind === "drag";
  return (eventsByTarget.get(watched.value) ?? []).filter(
    (event) => isStroke(event) || ("frame" in event && event.frame === id),
  );
}

async function showFrame(): Promise<void> {
  if (!run || !isOnShow("run")) return;
  const { number } = run;
  const fresh = await call<Picture | null>(
    `frame?target=${encodeURIComponent(watched.value)}&unless=${picture?.id ?? 0}`,
  );
  if (number !== run.number) return;
  picture = fresh ?? picture;
  // Events may come after the frame that they are about.
  if (picture && (fresh || eventsDrawn !== eventsSeen)) draw(canvas, picture, overlayOf(eventsOn(picture)));
  eventsDrawn = eventsSeen;
}

async function start(route: "start" | "again"): Promise<void> {
  const values = route === "start" ? formValues() : {};
  isStarting = true;
  showControls();
  try {
    await call(route, values);
    await refresh();
  } finally {
    isStarting = false;
    showControls();
  }
}

export function startRunTab(): void {
  on("start", "click", () => start("start"));
  on("again", "click", () => start("again"));
  on("pause", "click", () => call("pause", { paused: !run?.isHeld }).then(refresh));
  on("cancel", "click", () => call("cancel", {}));
  element("count").addEventListener("keydown", ({ key }) => {
    if (key === "Enter") element("start").click();
  });
  on("watched", "change", () => {
    picture = undefined;
  });
  void keepOn(STATE_EVERY_MS, refresh);
  void keepOn(FRAME_EVERY_MS, showFrame);
}
