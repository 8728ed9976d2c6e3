import type { Emit } from "../base/events.ts";
import { lock, queueForLock } from "../base/lock.ts";
import type { Device } from "../device/device.ts";
import { type DeviceSettings, deviceSettings } from "../device/settings.ts";
import { openTarget, type TargetContext, type TargetKind } from "../device/target.ts";
import type { Replacements } from "../plugin/tokens.ts";
import type { Language } from "../recognition/text/languages.ts";
import { type PracticeSetup, practiceOf } from "./practice.ts";
import { Session, type SessionOptions } from "./session.ts";
import { targetNamed } from "./targets.ts";

/** What a profile, or a caller in its place, says of a run's equipment. */
export interface Setup extends PracticeSetup {
  device?: DeviceSettings;
  targetKinds?: readonly TargetKind[];
  gameMoney?: string;
  languages?: readonly Language[];
  services?: readonly Replacements[];
}

interface Options extends Omit<SessionOptions, "services" | "languages" | "gameMoney">, Pick<TargetContext, "onReply"> {
  /** For a session that only looks. A dry run is one too. */
  onlyLooks?: boolean;
  /** Wait for a device that another run has, in place of failing. */
  queues?: boolean;
}

/** The one way to put a run together, on a target by its name or on a device that is open already. */
export async function assemble(target: string | Device, setup: Setup, options: Options = {}): Promise<Session> {
  const { device: settings = deviceSettings.parse({}), targetKinds, services, languages } = setup;
  const { signal = new AbortController().signal, onEvent } = options;
  let session: Session | undefined;
  // A device speaks before there is a run whose clock could date it.
  const emit: Emit = (event) => (session ? session.emit(event) : onEvent?.({ ...event, time: 0 }));
  const startApp = !options.dryRun && !options.onlyLooks;
  const take = (resource: string): Promise<() => void> =>
    options.queues ? queueForLock(resource, resource, { signal, emit }) : lock(resource);
  const context = {
    signal,
    emit,
    startApp,
    lock: take,
    onReply: options.onReply,
    settings,
    practice: practiceOf(setup),
  };
  const device = typeof target === "string" ? await openTarget(targetNamed(target, targetKinds), context) : target;
  try {
    session = new Session(device, { ...options, services, languages, gameMoney: setup.gameMoney });
    return session;
  } catch (error) {
    await device.close?.();
    throw error;
  }
}
