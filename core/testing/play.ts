import { fileURLToPath } from "node:url";
import type { BotEvent } from "../base/events.ts";
import type { Frame } from "../base/frame.ts";
import type { Gesture } from "../base/gestures.ts";
import { suggest } from "../base/suggest.ts";
import type { Device } from "../device/device.ts";
import type { PracticeGame } from "../device/practice/game.ts";
import { PracticeDevice } from "../device/practice/practice-device.ts";
import type { Action } from "../flow/bot.ts";
import { machinesOf, type Plugin } from "../plugin/plugin.ts";
import type { Replacements } from "../plugin/tokens.ts";
import { loadProfile, type Profile } from "../profile/load.ts";
import { assemble } from "../run/assemble.ts";
import type { Look } from "../screen/history.ts";
import { readTrace } from "../trace/reader.ts";
import { ReplayDevice } from "../trace/replay.ts";
import { screenshotDevice } from "./screenshots.ts";

/** What stands in for the game. */
export type Stand = { screenshots: readonly (string | URL | Frame)[] } | { trace: string } | { practice: PracticeGame };

/** What a profile and the command line would otherwise say. */
export interface PlayOptions {
  /** Which of a plugin's machines. Default: its first. */
  machine?: string;
  /** A plugin's options, as a profile would give them. */
  options?: unknown;
  /** For a profile, as `--set` takes them. */
  set?: readonly string[];
  count?: number;
  /** On the virtual clock. */
  minutes?: number;
  dryRun?: boolean;
  /** On a practice game, looks and gestures cost what they do on a phone. */
  slow?: boolean;
  gameMoney?: string;
  services?: Replacements;
  signal?: AbortSignal;
  onEvent?(event: BotEvent): void;
}

/** What a run did. */
export interface Played {
  /** The states entered, in order. */
  states: string[];
  gestures: Gesture[];
  events: BotEvent[];
  completed: number;
  /** Why the run failed, if it did. Assert on it. */
  error?: Error;
  lastFrame?: Frame;
}

async function deviceFor(stand: Stand, { slow }: PlayOptions): Promise<Device> {
  if ("practice" in stand) return new PracticeDevice(stand.practice, { slow });
  return "trace" in stand ? new ReplayDevice(await readTrace(stand.trace)) : screenshotDevice(stand.screenshots);
}

function actionOf<Options>(plugin: Plugin<Options>, { machine, options = {} }: PlayOptions): Action {
  const machines = machinesOf(plugin, (plugin.options ? plugin.options.parse(options) : options) as Options);
  const name = machine ?? Object.keys(machines)[0];
  if (!machines[name])
    throw new Error(`${plugin.name} has no machine "${name}". ${suggest(name, Object.keys(machines))}`);
  return machines[name];
}

async function setupOf<Options>(
  subject: Action | Plugin<Options> | string | URL,
  options: PlayOptions,
): Promise<Partial<Profile> & Pick<Profile, "action">> {
  if (typeof subject === "function") return { action: subject };
  if (typeof subject === "string" || subject instanceof URL)
    return loadProfile(subject instanceof URL ? fileURLToPath(subject) : subject, options.set);
  return { action: actionOf(subject, options), services: [subject.services ?? {}] };
}

/** Runs a machine, a plugin or a profile's file in this process, on a clock that skips every wait. Every chore is due. */
export async function play<Options>(
  subject: Action | Plugin<Options> | string | URL,
  stand: Stand,
  options: PlayOptions = {},
): Promise<Played> {
  const { action, services = [], interrupts, ...setup } = await setupOf(subject, options);
  const played: Played = { states: [], gestures: [], events: [], completed: 0 };
  const onEvent = (event: BotEvent): void => {
    played.events.push(event);
    if (event.type === "state") played.states.push(event.state);
    if (event.type === "gesture") played.gestures.push(event.gesture);
    options.onEvent?.(event);
  };
  const onLook = ({ frame }: Look): void => {
    played.lastFrame = frame;
  };
  const session = await assemble(
    await deviceFor(stand, options),
    { ...setup, services: [...services, options.services ?? {}], gameMoney: options.gameMoney ?? setup.gameMoney },
    { count: setup.data?.count, ...options, interrupts, onEvent, onLook, showsTyping: true },
  );
  try {
    await session.play(action);
    session.requireReplayed();
  } catch (error) {
    played.error = error as Error;
  } finally {
    await session.close();
  }
  return { ...played, completed: session.totals.completed };
}
