import { readdir, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { BotEvent, EventBody } from "../base/events.ts";
import { MEGABYTE, makePrivateFolder, timestamp } from "../base/files.ts";
import type { Frame } from "../base/frame.ts";
import { grown } from "../base/geometry.ts";
import type { Look } from "../screen/history.ts";
import { saveImage } from "../vision/image-file.ts";
import { TraceWriter } from "./writer.ts";

type Entry = Look | BotEvent;

/** For the latest frames, and again for those that the last gestures were made on. */
const KEPT_BYTES = 16 * MEGABYTE;
const FEWEST_FRAMES = 3;
const MOST_ENTRIES = 3000;
const FAILURES_KEPT = 50;
const OWN_FILE = /^(\d{4}-\d\d-\d\dT[\d-]+Z-\d+)\.(png|trace)$/;

/** The path, less its extension, of what is saved of a run that fails in this process. */
export function failureStem(pid: number | undefined): string {
  return resolve(process.env.TAPWRIGHT_FAILURES ?? "tapwright-failures", `${timestamp()}-${pid}`);
}

/** Leaves alone any file that is not named as ours are. */
async function prune(folder: string): Promise<void> {
  const names = (await readdir(folder)).filter((name) => OWN_FILE.test(name)).sort();
  const stemOf = (name: string): string => name.replace(OWN_FILE, "$1");
  const kept = [...new Set(names.map(stemOf))].slice(-FAILURES_KEPT);
  for (const name of names) if (!kept.includes(stemOf(name))) await rm(join(folder, name), { force: true });
}

function frameOf(entry: Entry): number | undefined {
  if (!("type" in entry)) return entry.id;
  return "frame" in entry ? entry.frame : undefined;
}

const isGesture = (entry: Entry): boolean =>
  "type" in entry && entry.type === "gesture" && entry.gesture.kind !== "hover";

/** The end of a run, and its last gestures however long ago they were, held in bounded memory in case it fails. */
export class FailureRecorder {
  #entries: Entry[] = [];
  #last: Look | undefined;

  add(entry: Entry): void {
    this.#entries.push(entry);
    if (this.#entries.length > MOST_ENTRIES) this.#dropOlderHalf();
    if ("type" in entry || entry.id === this.#last?.id) return;
    this.#last = entry;
    const count = Math.max(FEWEST_FRAMES, Math.floor(KEPT_BYTES / entry.frame.data.length));
    const gestured = [...new Set(this.#entries.filter(isGesture).map(frameOf))].slice(-count);
    const isKept = (id: number): boolean => id > entry.id - count || gestured.includes(id);
    const first = this.#entries.findIndex((one) => !("type" in one) && isKept(one.id));
    const isWhole = isKept(frameOf(this.#entries.find((one) => !("type" in one)) as Entry) as number);
    this.#entries = this.#entries.slice(isWhole ? 0 : first).filter((one) => isKept(frameOf(one) ?? entry.id));
  }

  /** Writes the last frame and a trace that ends with `failure`. Nothing, if there was never a frame. */
  async save(failure: EventBody): Promise<{ frameFile?: string; traceFile?: string }> {
    if (!this.#last) return {};
    const stem = failureStem(process.pid);
    await makePrivateFolder(dirname(stem));
    await saveImage(await this.#withDoubts(this.#last), `${stem}.png`);
    const writer = new TraceWriter(`${stem}.trace`);
    for (const entry of [...this.#entries, { ...failure, time: Math.round(this.#entries.at(-1)?.time ?? 0) }])
      writer.add(entry);
    writer.close();
    await prune(dirname(stem));
    return { frameFile: `${stem}.png`, traceFile: `${stem}.trace` };
  }

  /** Of the older half, it keeps the last gestures and the first look at each frame. */
  #dropOlderHalf(): void {
    const older = this.#entries.splice(0, MOST_ENTRIES / 2);
    const gestures = older.filter(isGesture).slice(-MOST_ENTRIES / 10);
    const isFirstLook = (entry: Entry): boolean =>
      !("type" in entry) && older.find((other) => !("type" in other) && other.id === entry.id) === entry;
    this.#entries.unshift(...older.filter((entry) => gestures.includes(entry) || isFirstLook(entry)));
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
}
