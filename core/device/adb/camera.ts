import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { realClock } from "../../base/clock.ts";
import { BotError } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { decodeImage } from "../../vision/image-file.ts";
import { parseScreencap } from "./screencap.ts";
import type { Shell } from "./shell.ts";

interface Way {
  name: string;
  command(screencap: string): string;
  decode(reply: Buffer): Promise<Frame | undefined>;
}

const MOST_RAW_BYTES = 2 ** 28;
/** Raw is quickest by cable, gzip over Wi-Fi, and PNG where the raw format is one that we do not know. */
const WAYS: Way[] = [
  { name: "raw", command: (screencap) => `${screencap} 2>/dev/null`, decode: async (reply) => parseScreencap(reply) },
  {
    name: "gzip",
    command: (screencap) => `${screencap} 2>/dev/null | gzip -1`,
    decode: async (reply) => parseScreencap(await promisify(gunzip)(reply, { maxOutputLength: MOST_RAW_BYTES })),
  },
  {
    name: "PNG",
    command: (screencap) => `${screencap} -p 2>/dev/null`,
    decode: (reply) => decodeImage(reply.subarray(Math.max(0, reply.indexOf("\x89PNG", 0, "latin1"))), "its reply"),
  },
];
/** A way that was timed on a plain screen may be slow on a busy one. It is timed again after this many such captures. */
const SLOW = { times: 2, captures: 5 };

/** Takes screenshots in the way that is fastest on this device. */
export class Screenshotter {
  #best: { way: Way; ms: number } | undefined;
  #slowCaptures = 0;

  constructor(private readonly shell: Shell) {}

  /** The way in use, and what it took when it was chosen. */
  get choice(): { name: string; ms: number } | undefined {
    return this.#best && { name: this.#best.way.name, ms: this.#best.ms };
  }

  /** `display` is a physical display's id, on a device that has several. */
  async capture(display: string | undefined, signal: AbortSignal): Promise<Frame> {
    const best = this.#best;
    if (!best || this.#slowCaptures >= SLOW.captures) return this.#race(display, signal);
    const began = realClock.now();
    // After a failure it may be another device at this address, or a screen in another format.
    this.#best = undefined;
    const frame = await this.#shoot(best.way, display, signal);
    this.#best = best;
    this.#slowCaptures = realClock.now() - began > best.ms * SLOW.times ? this.#slowCaptures + 1 : 0;
    return frame;
  }

  /** Times each method in turn, giving one up once it has taken longer than the best so far. */
  async #race(display: string | undefined, signal: AbortSignal): Promise<Frame> {
    let best: { way: Way; ms: number; frame: Frame } | undefined;
    let failure: unknown;
    for (const way of WAYS) {
      const tooSlow = new AbortController();
      const timer = best && setTimeout(() => tooSlow.abort(), best.ms);
      const began = realClock.now();
      try {
        const frame = await this.#shoot(way, display, AbortSignal.any([signal, tooSlow.signal]));
        const ms = realClock.now() - began;
        if (!best || ms < best.ms) best = { way, ms, frame };
      } catch (error) {
        signal.throwIfAborted();
        failure = error;
        // With no reply at all, the device is at fault, and not the way.
        if (!best && !(error instanceof BotError)) break;
      } finally {
        clearTimeout(timer);
      }
    }
    if (!best) throw failure;
    this.#best = { way: best.way, ms: best.ms };
    this.#slowCaptures = 0;
    return best.frame;
  }

  async #shoot(way: Way, display: string | undefined, signal: AbortSignal): Promise<Frame> {
    const reply = await this.shell(way.command(display ? `screencap -d ${display}` : "screencap"), signal);
    const frame = await way.decode(reply).catch(() => undefined);
    if (!frame) throw new BotError("capture-failed", `its reply is no ${way.name} picture`);
    return frame;
  }
}
