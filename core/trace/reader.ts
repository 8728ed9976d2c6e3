import { BotError, messageOf } from "../base/errors.ts";
import type { BotEvent } from "../base/events.ts";
import { readBytes } from "../base/files.ts";
import type { Frame } from "../base/frame.ts";
import {
  decodeFrame,
  type FrameRecord,
  type LookRecord,
  TRACE_FORMAT,
  TRACE_VERSION,
  type TraceRecord,
} from "./format.ts";
import { MAX_TRACE_BYTES } from "./writer.ts";

export interface Trace {
  /** Looks and events in order. */
  timeline: (LookRecord | BotEvent)[];
  /** The file ends in the middle of a record. */
  cutShort: boolean;
  frame(id: number): Frame;
}

const NEWLINE = 10;

function parseLine(line: Buffer): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(new TextDecoder().decode(line));
    return typeof value === "object" && value ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Opens a trace up to its last whole record. */
export function parseTrace(bytes: Buffer, name: string): Trace {
  const refuse = (why: string): BotError => new BotError("bad-trace", `${name} ${why}`);
  let end = bytes.indexOf(NEWLINE);
  const header = end < 0 ? undefined : parseLine(bytes.subarray(0, end));
  if (header?.format !== TRACE_FORMAT)
    throw refuse("is not a trace, or is cut off in its first line. Record one with --trace.");
  if (header.version !== TRACE_VERSION)
    throw refuse(
      `is a version ${header.version} trace, and this Tapwright reads version ${TRACE_VERSION}. Update Tapwright.`,
    );
  const timeline: Trace["timeline"] = [];
  const frames: FrameRecord[] = [];
  for (let line = 2; bytes.includes(NEWLINE, end + 1); line++) {
    const start = end + 1;
    end = bytes.indexOf(NEWLINE, start);
    const record = parseLine(bytes.subarray(start, end)) as TraceRecord | undefined;
    if (typeof record?.type !== "string")
      throw refuse(`is damaged at line ${line}. Cut it off before that line to open the rest.`);
    if (record.type === "frame") frames.push(record);
    else timeline.push(record);
  }
  const indexOf = new Map(frames.map(({ id }, index) => [id, index]));
  let last: { index: number; frame: Frame } | undefined;
  return {
    timeline,
    cutShort: end < bytes.length - 1,
    frame(id) {
      const index = indexOf.get(id);
      if (index === undefined) throw refuse(`has no frame ${id}. Choose one that its events name.`);
      if (last?.index === index) return last.frame;
      let from = index;
      while (from > 0 && frames[from].offset !== undefined && from - 1 !== last?.index) from--;
      try {
        for (let at = from; at <= index; at++) last = { index: at, frame: decodeFrame(frames[at], last?.frame) };
      } catch (error) {
        throw refuse(`is damaged at frame ${id} (${messageOf(error)}). Record it again.`);
      }
      return last?.frame as Frame;
    },
  };
}

export async function readTrace(file: string): Promise<Trace> {
  return parseTrace(await readBytes(file, 2 * MAX_TRACE_BYTES), file);
}
