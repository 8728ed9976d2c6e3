import { describeEvent } from "../../../base/describe.ts";
import type { BotEvent } from "../../../base/events.ts";
import { inspect } from "./inspector-tab.ts";
import { draw, overlayOf } from "./overlay.ts";
import { call, element, item, on, onFile, type Picture } from "./shell.ts";

type Timeline = { events: BotEvent[]; cutShort: boolean; lastFrame?: number };

const steps = element<HTMLSelectElement>("steps");
let timeline: Timeline = { events: [], cutShort: false };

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
      ? event.misses.map(({ locator, why }) => `${locator} missed: ${why}.`)
      : [describeEvent(event)];
  element("step-title").textContent =
    `Step ${index + 1} of ${timeline.events.length}${timeline.cutShort ? " (the file is cut short)" : ""}`;
  element("details").replaceChildren(...lines.map((line) => item(line)));
  const picture = frameAt(index) && (await call<Picture>(`trace-frame?id=${frameAt(index)}`));
  if (picture && index === steps.selectedIndex) draw(element("recorded"), picture, overlayOf([event]));
}

async function open(opened: Timeline | null): Promise<void> {
  if (!opened) return;
  timeline = opened;
  element("inspect").disabled = opened.lastFrame === undefined;
  const title = (event: BotEvent): string =>
    event.type === "miss"
      ? `not found: ${event.misses.map(({ locator }) => locator).join("; ")}`
      : describeEvent(event);
  steps.replaceChildren();
  for (const event of timeline.events) steps.add(new Option(`${(event.time / 1000).toFixed(1)} s  ${title(event)}`));
  steps.selectedIndex = Math.max(
    0,
    timeline.events.findIndex(({ type }) => type === "error"),
  );
  await showStep();
}

export async function startTraceTab(): Promise<void> {
  on("steps", "change", showStep);
  onFile("trace-file", async (file) => open(await call(`trace?name=${encodeURIComponent(file.name)}`, file)));
  for (const [id, by] of Object.entries({ earlier: -1, later: 1 }))
    on(id, "click", () => {
      steps.selectedIndex = Math.max(0, Math.min(steps.length - 1, steps.selectedIndex + by));
      return showStep();
    });
  on("inspect", "click", async () => {
    const picture = await call<Picture | null>(`inspect-trace-frame?id=${frameAt(steps.selectedIndex)}`, {});
    location.hash = "inspector";
    inspect(picture);
  });
  await open(await call("trace"));
}
