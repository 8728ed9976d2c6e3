import { realClock } from "../../base/clock.ts";
import { BotError } from "../../base/errors.ts";
import type { PausingClock } from "../pausing-clock.ts";
import type { TargetContext } from "../target.ts";
import { troubleWith } from "./choice.ts";
import { type AdbServer, isNetworkAddress } from "./server.ts";
import type { Shell } from "./shell.ts";

const RECONNECT_POLL_MS = 500;

/** The way to one device, which may be lost for a while. */
export class Link {
  serial: string;

  constructor(
    private readonly server: AdbServer,
    /** Its address may change when it is started again. */
    private readonly serialNow: () => string,
    private readonly clock: PausingClock,
    private readonly reconnectSeconds: number,
    private readonly onReply?: TargetContext["onReply"],
  ) {
    this.serial = serialNow();
  }

  readonly shell: Shell = async (command, signal, extraMs) => {
    const began = realClock.now();
    const reply = await this.server.exec(this.serial, command, signal, extraMs);
    this.onReply?.(command, reply, realClock.now() - began);
    return reply;
  };

  /** After a failure: waits for a device or a server that has gone, and returns whether it had. */
  async waitIfLost(signal: AbortSignal): Promise<boolean> {
    const { reconnectSeconds } = this;
    for (const deadline = realClock.now() + reconnectSeconds * 1000; ; ) {
      // The server notices a pulled cable a moment after the command fails.
      await realClock.sleep(RECONNECT_POLL_MS, signal);
      const why = await this.#trouble(signal);
      if (!why) return this.clock.resume();
      if (realClock.now() > deadline)
        throw new BotError("target-lost", `${why} It did not come back in ${reconnectSeconds} s.`);
      this.clock.pause(why);
      this.serial = this.serialNow();
      if (isNetworkAddress(this.serial)) await this.server.reconnect(this.serial, signal).catch(() => undefined);
    }
  }

  async #trouble(signal: AbortSignal): Promise<string | undefined> {
    try {
      const entry = (await this.server.entries(signal)).find(({ serial }) => serial === this.serial);
      if (entry) return troubleWith(entry)?.message;
      return `${this.serial} was disconnected. Check its cable, or start the emulator again.`;
    } catch (error) {
      signal.throwIfAborted();
      return (error as Error).message;
    }
  }
}
