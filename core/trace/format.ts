import { deflateSync, inflateSync } from "node:zlib";
import type { BotEvent } from "../base/events.ts";
import { type Frame, sameSize } from "../base/frame.ts";
import type { FrontApp } from "../device/device.ts";

export const TRACE_FORMAT = "tapwright-trace";
export const TRACE_VERSION = 1;

/** Lossless, so that a replay reads exactly what the run read. */
export interface FrameRecord {
  type: "frame";
  id: number;
  width: number;
  height: number;
  /** Set when `data` holds only the bytes from here on that differ from the frame before, XORed with it. */
  offset?: number;
  /** RGBA, deflated, in base64. */
  data: string;
}

export interface LookRecord {
  type: "look";
  frame: number;
  time: number;
  /** How long the capture took. */
  costMs?: number;
  front?: FrontApp;
}

/** A trace is a header line, then one of these on each line. */
export type TraceRecord = FrameRecord | LookRecord | BotEvent;

export const HEADER_LINE: string = `${JSON.stringify({ format: TRACE_FORMAT, version: TRACE_VERSION })}\n`;

export function encodeFrame(frame: Frame, id: number, previous?: Frame): FrameRecord {
  const { width, height, data } = frame;
  const pack = (bytes: Uint8Array): string => deflateSync(bytes, { level: 1 }).toString("base64");
  if (!previous || !sameSize(previous, frame)) return { type: "frame", id, width, height, data: pack(data) };
  const rowBytes = width * 4;
  const isSame = (at: number): boolean =>
    Buffer.compare(data.subarray(at, at + rowBytes), previous.data.subarray(at, at + rowBytes)) === 0;
  let [offset, end] = [0, data.length];
  while (offset < end && isSame(offset)) offset += rowBytes;
  while (end > offset && isSame(end - rowBytes)) end -= rowBytes;
  const change = new Uint8Array(end - offset);
  for (let i = 0; i < change.length; i++) change[i] = data[offset + i] ^ previous.data[offset + i];
  return { type: "frame", id, width, height, offset, data: pack(change) };
}

export function decodeFrame({ width, height, offset, data }: FrameRecord, previous?: Frame): Frame {
  const bytes = inflateSync(Buffer.from(data, "base64"), { maxOutputLength: Math.min(width * height * 4, 2 ** 28) });
  if (offset === undefined && bytes.length === width * height * 4) return { width, height, data: bytes };
  if (offset === undefined || !previous || !sameSize(previous, { width, height }))
    throw new Error("it does not fit the frame before it");
  const pixels = new Uint8Array(previous.data);
  for (let i = 0; i < bytes.length; i++) pixels[offset + i] ^= bytes[i];
  return { width, height, data: pixels };
}
