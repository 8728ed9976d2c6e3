import { describeEvent } from "../../../base/describe.ts";
import type { BotEvent } from "../../../base/events.ts";
import type { Timeline } from "../traces.ts";
import { inspect } from "./inspector-tab.ts";
import { draw, overlayOf } from "./overlay.ts";
import { mend, stepNumberOf } from "./record-tab.ts";
import { call, element, forThePage, item, on, onFile, type Picture, shortDate } from "./shell.ts";

const steps = element<HTMLSelectElement>("steps");
let timeline: Timeline = { id: 0, name: "", date: "", events: [], cutShort: false };

/** An event with no frame of its own is shown on the next one. */
function frameAt(index: number): number | undefined {
  return timeline.events.slice(index).find((event) => "frame" in event)?.frame ?? timeline.lastFrame;
}

async function showStep(): Promise<void> {
  const index = steps.selectedIndex;
  const event = timeline.events[index];
  if (!event) return;
  const lines =
    event.type === "miss"
      ? event.misses.map(({ locator, why }) => `Did not find ${locator}: ${why}.`)
      : [forThePage(describeEvent(event))];
  element("step-title").textContent =
    `Step ${index + 1} of ${timeline.events.length}${timeline.cutShort ? " (the file is cut short)" : ""}`;
  element("details").replaceChildren(...lines.map((line) => item(line)));
  const picture = frameAt(index) && (await call<Picture>(`trace-frame?trace=${timeline.id}&id=${frameAt(index)}`));
  if (picture && index === steps.selectedIndex) draw(element("recorded"), picture, overlayOf([event]));
}

async function open(opened: Timeline | null): Promise<void> {
  if (!opened) return;
  timeline = opened;
  sessionStorage.setItem("trace", String(opened.id));
  element("trace-name").textContent = `${opened.name}, ${shortDate(opened.date)}`;
  element("trace-error").textContent = forThePage(opened.run?.error?.message ?? "");
  element("mend").hidden = !opened.run || stepNumberOf(opened.run) === undefined;
  element("inspect").disabled = opened.lastFrame === undefined;
  const title = (event: BotEvent): string =>
    event.type === "miss"
      ? `not found: ${event.misses.map(({ locator }) => locator).join("; ")}`
      : describeEvent(event);
  steps.replaceChildren();
  for (const event of timeline.events) steps.add(new Option(`${(event.time / 1000).toFixed(1)} s  ${title(event)}`));
  const failure = timeline.events.findLastIndex(({ type }) => type === "error");
  const cause = timeline.events.findLastIndex(({ type }, i) => i < failure && ["miss", "gesture"].includes(type));
  steps.selectedIndex = Math.max(0, timeline.events[cause]?.type === "miss" ? cause : failure);
  await showStep();
}

export async function openTrace(opened: Timeline): Promise<void> {
  location.hash = "trace";
  await open(opened);
}

export async function startTraceTab(): Promise<void> {
  on("steps", "change", showStep);
  onFile("trace-file", async (file) => {
    const query = new URLSearchParams({ name: file.name, date: new Date(file.lastModified).toISOString() });
    await open(await call(`trace?${query}`, file));
  });
  on("mend", "click", () => timeline.run && mend(timeline.run));
  for (const [id, by] of Object.entries({ earlier: -1, later: 1 }))
    on(id, "click", () => {
      steps.selectedIndex = Math.max(0, Math.min(steps.length - 1, steps.selectedIndex + by));
      return showStep();
    });
  on("inspect", "click", async () => {
    const picture = await call<Picture | null>(
      `inspect-trace-frame?trace=${timeline.id}&id=${frameAt(steps.selectedIndex)}`,
      {},
    );
    location.hash = "inspector";
    inspect(picture);
  });
  await open(await call(`trace?trace=${sessionStorage.getItem("trace")}`));
}
