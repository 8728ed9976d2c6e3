import { closeSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import writeAtomically from "write-file-atomic";
import { BotError, codeOf } from "../base/errors.ts";
import type { BotEvent } from "../base/events.ts";
import { MEGABYTE, PRIVATE } from "../base/files.ts";
import type { Look } from "../screen/history.ts";
import { encodeFrame, HEADER_LINE, type TraceRecord } from "./format.ts";

export const MAX_TRACE_BYTES: number = 256 * MEGABYTE;
/** Bounds the work of showing any one frame. */
const WHOLE_FRAME_EVERY = 50;

/** Appends each record as it happens, so that a killed run's trace is whole. Past its size, the older half goes. */
export class TraceWriter {
  #descriptor = -1;
  #size = 0;
  /** Where the trace could begin: the offsets of its whole frames. */
  #starts: number[] = [];
  #previous: Look | undefined;
  #sinceWhole = 0;

  constructor(
    private readonly file: string,
    private readonly maxBytes: number = MAX_TRACE_BYTES,
  ) {
    this.#reportingFailure(() => this.#restartWith(Buffer.alloc(0)));
  }

  add(entry: Look | BotEvent): void {
    this.#reportingFailure(() => {
      if ("type" in entry) return this.#write(entry);
      const isDue =
        this.#sinceWhole >= WHOLE_FRAME_EVERY || this.#size - (this.#starts.at(-1) ?? 0) > this.maxBytes / 4;
      if (entry.id !== this.#previous?.id || this.#size > this.maxBytes) {
        const record = encodeFrame(entry.frame, entry.id, isDue ? undefined : this.#previous?.frame);
        this.#sinceWhole = record.offset === undefined ? 0 : this.#sinceWhole + 1;
        if (record.offset === undefined) this.#starts.push(this.#size);
        this.#write(record);
      }
      this.#previous = entry;
      this.#write({ type: "look", frame: entry.id, time: entry.time, costMs: entry.costMs, front: entry.front });
      if (this.#size > this.maxBytes) this.#dropOlderHalf();
    });
  }

  close(): void {
    if (this.#descriptor >= 0) closeSync(this.#descriptor);
    this.#descriptor = -1;
  }

  #write(record: TraceRecord): void {
    const line = Buffer.from(`${JSON.stringify(record)}\n`);
    writeFileSync(this.#descriptor, line);
    this.#size += line.length;
  }

  #dropOlderHalf(): void {
    const from = this.#starts.find((start) => start >= this.#size / 2) ?? (this.#starts.at(-1) as number);
    const kept = Buffer.alloc(this.#size - from);
    readSync(this.#descriptor, kept, 0, kept.length, from);
    this.#restartWith(kept);
    this.#starts = this.#starts.filter((start) => start >= from).map((start) => start - from + HEADER_LINE.length);
  }

  /** In one step, so that an earlier file is not lost to a disk that is already full. */
  #restartWith(records: Buffer): void {
    const isDevice = statSync(this.file, { throwIfNoEntry: false })?.isFile() === false;
    const content = Buffer.concat([Buffer.from(HEADER_LINE), records]);
    this.close();
    (isDevice ? writeFileSync : writeAtomically.sync)(this.file, content, { mode: PRIVATE.file });
    this.#descriptor = openSync(this.file, "a+");
    this.#size = content.length;
  }

  #reportingFailure(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.close();
      const cause = codeOf(error) === "ENOSPC" ? "the disk is full" : codeOf(error);
      throw new BotError(
        "trace-failed",
        `Cannot write the trace ${this.file}: ${cause}. Free some room or choose another path; what was written can still be opened.`,
      );
    }
  }
}
