import { mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { BotEvent, EventBody } from "../base/events.ts";
import { MEGABYTE } from "../base/files.ts";
import type { Frame } from "../base/frame.ts";
import { grown } from "../base/geometry.ts";
import type { Look } from "../screen/history.ts";
import { saveImage } from "../vision/image-file.ts";
import { TraceWriter } from "./writer.ts";

const KEPT_BYTES = 24 * MEGABYTE;
const FEWEST_FRAMES = 3;
const MOST_ENTRIES = 3000;

/** The path, less its extension, of what is saved of a run that fails in this process. */
export function failureStem(pid: number | undefined): string {
  return resolve(
    process.env.TAPWRIGHT_FAILURES ?? "tapwright-failures",
    `${new Date().toISOString().replace(/[:.]/g, "-")}-${pid}`,
  );
}

/** The end of a run, held in bounded memory in case it fails. */
export class FailureRecorder {
  #entries: (Look | BotEvent)[] = [];
  #frames: Look[] = [];

  add(entry: Look | BotEvent): void {
    this.#entries.push(entry);
    if (this.#entries.length > MOST_ENTRIES) this.#entries.splice(0, MOST_ENTRIES / 2);
    if ("type" in entry || entry.id === this.#frames.at(-1)?.id) return;
    this.#frames.push(entry);
    if (this.#frames.length <= Math.max(FEWEST_FRAMES, KEPT_BYTES / entry.frame.data.length)) return;
    this.#frames.shift();
    this.#entries.splice(0, Math.max(0, this.#entries.indexOf(this.#frames[0])));
  }

  /** Boxes the places that the bot could not choose between, if that is why it stopped. */
  async #withDoubts({ id, frame }: Look): Promise<Frame> {
    const event = this.#entries.findLast((entry) => "type" in entry && entry.type === "miss");
    const places = event?.frame === id ? event.misses.flatMap((miss) => miss.places ?? []) : [];
    if (!places.length) return frame;
    const { drawOn } = await import("../vision/drawing/render.ts");
    return drawOn(
      frame,
      places.map((box) => ({ kind: "rect", ...grown(box, 4), stroke: "#ff2d87", lineWidth: 3 })),
    );
  }

  /** Writes the last frame and a trace that ends with `failure`. Nothing, if there was never a frame. */
  async save(failure: EventBody): Promise<{ frameFile?: string; traceFile?: string }> {
    const last = this.#frames.at(-1);
    if (!last) return {};
    const stem = failureStem(process.pid);
    await mkdir(dirname(stem), { recursive: true });
    await saveImage(await this.#withDoubts(last), `${stem}.png`);
    const writer = new TraceWriter(`${stem}.trace`);
    for (const entry of [...this.#entries, { ...failure, time: Math.round(this.#entries.at(-1)?.time ?? 0) }])
      writer.add(entry);
    writer.close();
    return { frameFile: `${stem}.png`, traceFile: `${stem}.trace` };
  }
}
