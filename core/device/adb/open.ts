import { BotError, firstLineOf } from "../../base/errors.ts";
import type { Device } from "../device.ts";
import { PausingClock } from "../pausing-clock.ts";
import type { TargetContext } from "../target.ts";
import { AdbDevice } from "./adb-device.ts";
import { launch, unlock } from "./apps.ts";
import { blueStacksAddress } from "./bluestacks.ts";
import { chooseDevice, namesOf } from "./choice.ts";
import { Link } from "./link.ts";
import { AdbServer, isNetworkAddress } from "./server.ts";

const VERSIONS = "getprop ro.product.model; getprop ro.build.version.release; getprop ro.build.version.sdk";

export async function openAdb(named: string | undefined, context: TargetContext): Promise<Device> {
  const { signal, emit, startApp, lock } = context;
  const settings = context.settings.adb;
  const server = new AdbServer(settings);
  const asked = named ?? process.env.ANDROID_SERIAL;
  const addressNow = asked ? blueStacksAddress(asked) : undefined;
  const wanted = addressNow?.() ?? asked;
  if (wanted && isNetworkAddress(wanted)) await server.reconnect(wanted, signal);
  const device = chooseDevice(await server.devices(signal), wanted);
  // An address can be connected to again after the emulator restarts, so one that was asked for is kept.
  const serial = wanted && isNetworkAddress(wanted) ? wanted : device.serial;
  const clock = new PausingClock(emit);
  const link = new Link(server, addressNow ?? (() => serial), clock, settings.reconnectSeconds, context.onReply);
  const releases: (() => void)[] = [];
  const release = (): void => {
    for (const giveBack of releases) giveBack();
  };
  try {
    for (const name of namesOf(device))
      releases.push(await lock(`${name} on the adb server ${server.host}:${server.port}`));
    if (context.onReply) await link.shell(VERSIONS, signal);
    if (startApp) await unlock(link.shell, serial, signal);
    if (startApp && settings.app) await launch(link.shell, serial, settings.app, signal);
    return new AdbDevice(link, clock, context, release);
  } catch (error) {
    release();
    signal.throwIfAborted();
    if (error instanceof BotError) throw error;
    throw new BotError(
      "target-lost",
      `${serial} stopped answering (${firstLineOf(error)}). Check its cable, and run again.`,
    );
  }
}
