import { describeEvent } from "../../../base/describe.ts";
import type { BotEvent } from "../../../base/events.ts";
import type { RunView, Update } from "../runs.ts";
import { diagramOf } from "./diagram.ts";
import { draw, overlayOf } from "./overlay.ts";
import { call, element, item, on, type Picture, showProblem, token } from "./shell.ts";

const FRAME_EVERY_MS = 500;
const LOG_LINES = 200;
const SHOWN_GESTURES = 6;

let run: RunView | undefined;
let picture: Picture | undefined;
/** For each target: its latest state, then the gestures made in it. */
const doings = new Map<string, BotEvent[]>();
const completed = new Map<string, number>();
const watched = element<HTMLSelectElement>("watched");

function begin(next: RunView): void {
  picture = undefined;
  doings.clear();
  completed.clear();
  element("log").replaceChildren();
  watched.replaceChildren(...next.request.targets.map((target) => new Option(target)));
  watched.hidden = next.request.targets.length < 2;
  const profile = element<HTMLSelectElement>("profile");
  if (![...profile.options].some(({ value }) => value === next.request.profile))
    profile.append(new Option(next.request.profile));
  profile.value = next.request.profile;
}

function follow(event: BotEvent): void {
  const target = event.target ?? watched.value;
  const [state, ...gestures] = doings.get(target) ?? [event];
  if (event.type === "state") doings.set(target, [event]);
  if (event.type === "gesture") doings.set(target, [state, ...[...gestures, event].slice(-SHOWN_GESTURES)]);
  if (event.type === "completed") completed.set(target, event.completed);
  if (event.type === "gesture") return;
  const log = element("log");
  log.prepend(
    item(
      `${new Date(event.time).toISOString().slice(11, 19)}  ${event.target ? `${event.target}  ` : ""}${describeEvent(event)}`,
      event.type === "error" ? "bad" : "",
    ),
  );
  log.children[LOG_LINES]?.remove();
}

function update({ run: next, events }: Update): void {
  if (!next) return;
  if (next.number !== run?.number) begin(next);
  run = next;
  events.forEach(follow);
  const isLive = run.status === "running" || run.status === "paused";
  for (const [id, isOn] of Object.entries({ start: !isLive, again: !isLive, pause: isLive, cancel: isLive }))
    element(id).disabled = !isOn;
  element("pause").textContent = run.status === "paused" ? "Resume" : "Pause";
  element("status").textContent = run.status;
  element("completed").textContent = String([...completed.values()].reduce((a, b) => a + b, 0));
  const latest = doings.get(watched.value)?.[0];
  const state = latest?.type === "state" ? latest : undefined;
  const diagram = run.diagrams.find(({ name }) => name === state?.machine) ?? run.diagrams[0];
  element("diagram").replaceChildren(diagram ? diagramOf(diagram, state?.state) : "");
}

async function showFrames(): Promise<void> {
  const canvas = element<HTMLCanvasElement>("live");
  if (run && !document.hidden && canvas.checkVisibility()) {
    const fresh = await call<Picture | null>(
      `frame?target=${encodeURIComponent(watched.value)}&unless=${picture?.id ?? 0}`,
    );
    picture = fresh ?? picture;
    if (fresh) draw(canvas, fresh, overlayOf(doings.get(watched.value) ?? []));
  }
  setTimeout(() => showFrames().catch(showProblem), FRAME_EVERY_MS);
}

export async function startRunTab(): Promise<void> {
  const target = element("target");
  on("start", "click", () =>
    call("start", {
      profile: element("profile").value,
      targets: target.value ? [target.value] : [],
      count: element("count").valueAsNumber || undefined,
    }),
  );
  on("pause", "click", () => call("pause", { paused: run?.status !== "paused" }));
  on("cancel", "click", () => call("cancel", {}));
  on("again", "click", () => call("again", {}));
  on("watched", "change", () => {
    picture = undefined;
  });
  // Asked for only when wanted, since listing devices may start the adb server.
  target.addEventListener("focus", async () =>
    element("targets").replaceChildren(
      ...["practice", ...(await call<string[]>("targets"))].map((name) => new Option(name)),
    ),
  );
  element("profile").append(
    ...(await call<string[]>("profiles")).map((name) => new Option(name, name, false, name.includes("nonogram-daily"))),
  );
  new EventSource(`/api/events?token=${token}`).onmessage = ({ data }) => update(JSON.parse(data));
  await showFrames();
}
