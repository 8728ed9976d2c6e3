import { BotError, UsageError } from "../base/errors.ts";
import type { Emit } from "../base/events.ts";
import type { Device } from "./device.ts";
import type { PracticeFactory } from "./practice/game.ts";
import type { DeviceSettings } from "./settings.ts";

/** What a target is opened with. */
export interface TargetContext {
  signal: AbortSignal;
  emit: Emit;
  /** False when the run only looks, so that nothing may be started or unlocked. */
  startApp: boolean;
  /** Takes a device or a mouse for this run alone, and gives the way to release it. A run of a profile waits its turn. */
  lock(resource: string): Promise<() => void>;
  /** The profile's `device` section. */
  settings: DeviceSettings;
  /** For a bug report: hears each command that is sent to a phone, and its reply. */
  onReply?(command: string, reply: Buffer, ms: number): void;
  /** The plugin's practice game. */
  practice?: PracticeFactory;
}

/** A kind of target, written `<name>` or `<name>:<address>`. */
export interface TargetKind {
  name: string;
  /** How it is written, for messages, such as "vnc:<host>". Default: its name. */
  usage?: string;
  /** Says what is wrong with an address, if anything, before any run starts. The address may be empty. */
  check?(address: string): string | undefined;
  open(address: string, context: TargetContext): Device | Promise<Device>;
}

/** Adds a kind of target. Its file exports the result as its default, and a profile lists that in `device.kinds`. */
export function defineTarget(kind: TargetKind): TargetKind {
  if (!isTargetKind(kind))
    throw new UsageError('A target needs a name of letters, digits and dashes, and an "open" function.');
  return kind;
}

export function isTargetKind(value: unknown): value is TargetKind {
  const { name, open } = (value ?? {}) as Partial<TargetKind>;
  return typeof name === "string" && /^[a-z][\w-]*$/i.test(name) && typeof open === "function";
}

export interface Target {
  kind: TargetKind;
  address: string;
}

/** Of two kinds with one name, the later wins. */
export function parseTarget(text: string, kinds: readonly TargetKind[]): Target {
  const [name, ...parts] = text.split(":");
  const address = parts.join(":");
  const kind = kinds.findLast((kind) => kind.name === name);
  if (!kind) {
    const forms = kinds.map(({ name, usage }) => usage ?? name).join(", ");
    throw new UsageError(`"${text}" is not a target. Use one of ${forms}.`);
  }
  const problem = kind.check?.(address);
  if (problem) throw new UsageError(problem);
  return { kind, address };
}

export async function openTarget({ kind, address }: Target, context: TargetContext): Promise<Device> {
  const device = await kind.open(address, context);
  if (typeof device?.capture === "function" && typeof device.perform === "function") return device;
  throw new BotError("bad-target", `The target "${kind.name}" must open as an object with capture and perform.`);
}
