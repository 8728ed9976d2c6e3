import { createRequire } from "node:module";
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import type { Client } from "@devicefarmer/adbkit";
import { abortable } from "../../base/clock.ts";
import { BotError, codeOf, firstLineOf } from "../../base/errors.ts";
import type { DeviceSettings } from "../settings.ts";

export interface AdbEntry {
  serial: string;
  /** "device" when it is ready. */
  state: string;
}

const DEFAULT_PORT = 5037;
const ANSWER_WITHIN_MS = 15_000;

/** What is wrong with a device in this state, and what to do. */
export function troubleWith({ serial, state }: AdbEntry): BotError | undefined {
  if (state === "device") return undefined;
  if (state === "unauthorized" || state === "authorizing") {
    return new BotError(
      "adb-unauthorised",
      `${serial} has not authorised this computer. Unlock it and accept "Allow USB debugging".`,
    );
  }
  if (state.startsWith("no permissions"))
    return new BotError(
      "adb-no-permission",
      `This user may not open ${serial}. Add a udev rule for it, or join the plugdev group.`,
    );
  return new BotError(
    "adb-offline",
    `${serial} is ${state}. Plug it in again or restart the emulator, then run "adb reconnect offline".`,
  );
}

export function chooseDevice(devices: AdbEntry[], serial?: string): string {
  const ready = devices.filter(({ state }) => state === "device");
  const found = serial
    ? devices.filter((device) => device.serial === serial)
    : ready.length
      ? ready
      : devices.slice(0, 1);
  const listed = devices.map((device) => `\n  --target adb:${device.serial}`).join("");
  if (found.length > 1)
    throw new BotError("several-devices", `${found.length} devices are connected. Choose one, or adb:all:${listed}`);
  if (!found.length) {
    const fix = 'Plug in a phone with USB debugging on, or run "adb connect 127.0.0.1:<the emulator\'s port>".';
    throw new BotError(
      "no-device",
      `adb has no device${serial ? ` "${serial}"` : ""}. ${fix}${listed && ` Connected now:${listed}`}`,
    );
  }
  const trouble = troubleWith(found[0]);
  if (trouble) throw trouble;
  return found[0].serial;
}

/** The user's own adb server. We bundle no adb, because two versions kill each other's servers. */
export class AdbServer {
  readonly host: string;
  readonly port: number;
  readonly #client: Client;

  constructor({ host, port }: Pick<DeviceSettings["adb"], "host" | "port">, env: NodeJS.ProcessEnv = process.env) {
    const [, socketHost, socketPort] = env.ADB_SERVER_SOCKET?.match(/^tcp:(?:(.+):)?(\d+)$/) ?? [];
    this.host = (host ?? socketHost ?? env.ANDROID_ADB_SERVER_ADDRESS ?? "127.0.0.1").replace(
      /^localhost$/,
      "127.0.0.1",
    );
    this.port = port ?? Number(socketPort ?? env.ANDROID_ADB_SERVER_PORT ?? DEFAULT_PORT);
    const { Adb } = createRequire(import.meta.url)("@devicefarmer/adbkit") as typeof import("@devicefarmer/adbkit");
    this.#client = Adb.createClient({ host: this.host, port: this.port });
  }

  async devices(signal: AbortSignal): Promise<AdbEntry[]> {
    await this.#requireRemoteServer(signal);
    try {
      const listed: { id: string; type: string }[] = await abortable(
        this.#client.listDevices(),
        AbortSignal.any([signal, AbortSignal.timeout(ANSWER_WITHIN_MS)]),
      );
      return listed.map(({ id, type }) => ({ serial: id, state: type }));
    } catch (error) {
      signal.throwIfAborted();
      if (codeOf(error) === "ENOENT")
        throw new BotError(
          "no-adb",
          "adb is not installed, or not on PATH. Install Android's platform-tools (on Debian: apt install adb).",
        );
      throw this.#unreachable(error);
    }
  }

  /** Runs a command with no terminal, so that binary output arrives unchanged. */
  async exec(serial: string, command: string, signal: AbortSignal, extraMs = 0): Promise<Buffer> {
    signal.throwIfAborted();
    const opening: Promise<Duplex> = this.#client.getDevice(serial).openLocal(`exec:${command}`);
    let timer: NodeJS.Timeout | undefined;
    const output = new Promise<Buffer>((resolve, reject) => {
      timer = setTimeout(() => reject(new Error("it did not answer")), ANSWER_WITHIN_MS + extraMs);
      opening.then(async (stream) => Buffer.concat(await stream.toArray())).then(resolve, reject);
    });
    try {
      return await abortable(output, signal);
    } finally {
      clearTimeout(timer);
      opening.then(
        (stream) => stream.destroy(),
        () => undefined,
      );
    }
  }

  /** The client library answers a refused connection by starting a local server, which is wrong for a remote one. */
  async #requireRemoteServer(signal: AbortSignal): Promise<void> {
    if (this.host === "127.0.0.1") return;
    const socket = connect({ host: this.host, port: this.port, signal, timeout: ANSWER_WITHIN_MS });
    try {
      await new Promise((resolve, reject) =>
        socket
          .once("connect", resolve)
          .on("error", reject)
          .once("timeout", () => reject(new Error("no answer"))),
      );
    } catch (error) {
      signal.throwIfAborted();
      throw this.#unreachable(error);
    } finally {
      socket.destroy();
    }
  }

  #unreachable(error: unknown): BotError {
    return new BotError(
      "adb-unreachable",
      `Cannot reach the adb server at ${this.host}:${this.port} (${firstLineOf(error)}). Start it there with "adb start-server".`,
    );
  }
}
