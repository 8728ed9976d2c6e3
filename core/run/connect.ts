import { resolve } from "node:path";
import { type input, prettifyError } from "zod";
import { UsageError } from "../base/errors.ts";
import type { BotEvent } from "../base/events.ts";
import { deviceSettings } from "../device/settings.ts";
import type { TargetKind } from "../device/target.ts";
import type { Action, Bot } from "../flow/bot.ts";
import { loadPlugin, loadTargetKind } from "../plugin/load.ts";
import type { Plugin } from "../plugin/plugin.ts";
import type { Replacements } from "../plugin/tokens.ts";
import { languagesFor } from "../recognition/text/languages.ts";
import { RunStore } from "../routine/run-store.ts";
import { assemble } from "./assemble.ts";
import { closingBeforeExit } from "./before-exit.ts";

/** How to reach a game. Paths are relative to the present folder. */
export interface ConnectOptions {
  /** Brings its services and its practice game. A plugin, or its name as a profile would give it. */
  plugin?: Pick<Plugin, "services" | "practice"> | string;
  /** As in a profile. Here `kinds` may also hold what `defineTarget` gave. */
  device?: Omit<input<typeof deviceSettings>, "kinds"> & { kinds?: readonly (string | TargetKind)[] };
  /** As in a profile. */
  language?: string | readonly string[];
  /** As in a profile. */
  gameMoney?: string;
  /** These win over the plugin's. */
  services?: Replacements;
  /** Gestures are told as events and never made. An action given to `run` ends at its first. */
  dryRun?: boolean;
  /** Ends whatever is under way, and closes the connection. */
  signal?: AbortSignal;
  onEvent?(event: BotEvent): void;
}

/** A bot that a script drives. */
export interface Connection extends Bot {
  /** Plays a machine, or any action, to its end. */
  run(action: Action): Promise<void>;
  /** Lets go of the target. A script must call it to end. */
  close(): Promise<void>;
}

/** Opens a target, written as for `--target`, for a script to drive. */
export async function connect(target: string, options: ConnectOptions = {}): Promise<Connection> {
  const { device: { kinds = [], ...asked } = {}, services = {}, dryRun, signal, onEvent } = options;
  const { data: device, error } = deviceSettings.safeParse(asked);
  if (error) throw new UsageError(`The device settings are wrong.\n${prettifyError(error)}`);
  signal?.throwIfAborted();
  const folder = resolve();
  const plugin = typeof options.plugin === "string" ? await loadPlugin(options.plugin, folder) : options.plugin;
  const ownKinds = await Promise.all(
    kinds.map((kind) => (typeof kind === "string" ? loadTargetKind(kind, folder) : kind)),
  );
  const session = await assemble(
    target,
    {
      plugin,
      device,
      gameMoney: options.gameMoney,
      languages: languagesFor(options.language, folder),
      targetKinds: ownKinds,
      services: [plugin?.services ?? {}, services],
    },
    { dryRun, signal, onEvent, store: new RunStore({ profile: process.argv[1] ?? "script", target }, dryRun) },
  );
  const close = closingBeforeExit(() => session.close());
  if (session.bot.signal.aborted) await close();
  session.bot.signal.throwIfAborted();
  session.bot.signal.addEventListener("abort", close);
  return {
    ...session.bot,
    async run(action) {
      session.bot.signal.throwIfAborted();
      await session.play(action);
    },
    close,
  };
}
