import { once } from "node:events";
import { createRequire } from "node:module";
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import type { Client, ClientOptions } from "@devicefarmer/adbkit";
import { abortable } from "../../base/clock.ts";
import { BotError, codeOf, firstLineOf } from "../../base/errors.ts";
import type { DeviceSettings } from "../settings.ts";
import { type AdbEntry, withoutTwins } from "./choice.ts";

const DEFAULT_PORT = 5037;
const ANSWER_WITHIN_MS = 15_000;
/** Copies of an emulator share a serial number, and containers share a boot, so a device is known by all three. */
const IDENTITY = "cat /proc/sys/kernel/random/boot_id; getprop ro.serialno; settings get secure android_id";

export function isNetworkAddress(serial: string): boolean {
  return /^[\w.-]+:\d+$/.test(serial);
}

/** The user's own adb server. We bundle no adb, because two versions kill each other's servers. */
export class AdbServer {
  readonly host: string;
  readonly port: number;

  constructor(
    { host, port }: Pick<DeviceSettings["adb"], "host" | "port">,
    env: NodeJS.ProcessEnv = process.env,
    private readonly answerWithinMs: number = ANSWER_WITHIN_MS,
  ) {
    const [, socketHost, socketPort] = env.ADB_SERVER_SOCKET?.match(/^tcp:(?:(.+):)?(\d+)$/) ?? [];
    const named = host ?? socketHost ?? env.ANDROID_ADB_SERVER_ADDRESS ?? "localhost";
    this.host = named === "localhost" ? "127.0.0.1" : named;
    this.port = port ?? Number(socketPort ?? env.ANDROID_ADB_SERVER_PORT ?? DEFAULT_PORT);
  }

  /** As adb lists them, which may be one device under several names. */
  async entries(signal: AbortSignal): Promise<AdbEntry[]> {
    try {
      const listed = await this.#call<{ id: string; type: string }[]>(signal, (client) => client.listDevices());
      return listed.map(({ id, type }) => ({ serial: id, state: type }));
    } catch (error) {
      signal.throwIfAborted();
      if (codeOf(error) === "ENOENT")
        throw new BotError(
          "no-adb",
          "adb is not installed, or not on PATH. Install Android's platform-tools (on Debian: apt install adb).",
        );
      throw new BotError(
        "adb-unreachable",
        `Cannot reach the adb server at ${this.host}:${this.port} (${firstLineOf(error)}). Start it anew there with "adb kill-server" and "adb start-server".`,
      );
    }
  }

  /** Each device once. */
  async devices(signal: AbortSignal): Promise<AdbEntry[]> {
    const entries = await this.entries(signal);
    const ready = entries.filter(({ state }) => state === "device");
    const identified = (ready.length > 1 ? ready : []).map(
      async ({ serial }) => [serial, await this.#identityOf(serial, signal)] as const,
    );
    return withoutTwins(entries, new Map(await Promise.all(identified)));
  }

  /** As "adb connect". An emulator that restarted stays listed as offline, so that entry is dropped first. */
  async reconnect(address: string, signal: AbortSignal): Promise<void> {
    const state = (await this.entries(signal)).find(({ serial }) => serial === address)?.state;
    if (state && state !== "offline") return;
    // What went wrong shows in the list of devices, which the caller reads next.
    if (state) await this.#call(signal, (client) => client.disconnect(address)).catch(() => undefined);
    await this.#call(signal, (client) => client.connect(address)).catch(() => undefined);
  }

  /** Runs a command with no terminal, so that binary output arrives unchanged. */
  exec(serial: string, command: string, signal: AbortSignal, extraMs = 0): Promise<Buffer> {
    const output = async (client: Client): Promise<Buffer> => {
      const stream: Duplex = await client.getDevice(serial).openLocal(`exec:${command}`);
      return Buffer.concat(await stream.toArray());
    };
    return this.#call(signal, output, extraMs);
  }

  async #identityOf(serial: string, signal: AbortSignal): Promise<string | undefined> {
    const reply = String(await this.exec(serial, IDENTITY, signal).catch(() => ""));
    const facts = reply.split(/\s+/).filter((fact) => fact && fact !== "null" && fact !== "unknown");
    return /^[\da-f-]{36}$/.test(facts[0]) && facts.length > 1 ? facts.join(" ") : undefined;
  }

  /** Each call has a client of its own, whose socket ends with it, so that no reset or silence outlives the call. */
  async #call<T>(signal: AbortSignal, work: (client: Client) => PromiseLike<T>, extraMs = 0): Promise<T> {
    signal.throwIfAborted();
    const call = new AbortController();
    const timer = setTimeout(() => call.abort(new Error("it did not answer")), this.answerWithinMs + extraMs);
    const adbkit = createRequire(import.meta.url)("@devicefarmer/adbkit") as typeof import("@devicefarmer/adbkit");
    const address = { host: this.host, port: this.port, signal: call.signal };
    const client = new adbkit.Client(address as ClientOptions);
    // It hands its options to each socket that it opens.
    Object.assign(client.options, address);
    client.on("error", (error) => call.abort(error));
    try {
      // The library answers a refused connection by starting a local server, which is wrong for a remote one.
      if (this.host !== "127.0.0.1") await abortable(knock(address), signal);
      return await abortable(abortable(work(client), call.signal), signal);
    } finally {
      clearTimeout(timer);
      call.abort();
    }
  }
}

async function knock(address: { host: string; port: number; signal: AbortSignal }): Promise<void> {
  const socket = connect(address);
  await once(socket, "connect");
  socket.destroy();
}
