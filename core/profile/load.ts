import { resolve } from "node:path";
import { messageOf } from "../base/errors.ts";
import type { DeviceSettings } from "../device/settings.ts";
import type { TargetKind } from "../device/target.ts";
import type { Action } from "../flow/bot.ts";
import { sequence } from "../flow/sequence.ts";
import type { NamedState } from "../flow/state.ts";
import { loadTargetKind } from "../plugin/load.ts";
import type { Plugin } from "../plugin/plugin.ts";
import type { Replacements } from "../plugin/tokens.ts";
import { type Language, languagesFor } from "../recognition/text/languages.ts";
import { type Chore, ProfileBuilder } from "./builder.ts";
import { type ProfilePart, partsOf, valuesUnder } from "./includes.ts";
import type { PlacedStep } from "./plain-steps.ts";
import { stateFrom } from "./rules.ts";
import { type ProfileData, ruleSchema, settingsSchema } from "./schema.ts";
import { ProfileSource } from "./source.ts";
import type { WrittenSteps } from "./step-builder.ts";
import { isPlain } from "./step-schema.ts";
import { scalarsAt, Variables } from "./variables.ts";
import type { Path } from "./yaml.ts";

/** A profile, checked and ready for one run. */
export interface Profile {
  source: ProfileSource;
  data: ProfileData;
  /** The first that it names. */
  plugin?: Plugin;
  machineName: string;
  isChore: boolean;
  chores: Chore[];
  /** All its chores in turn, due or not. */
  action: Action;
  home?: Action;
  /** Every step, with its flows written out. */
  steps: PlacedStep[];
  /** The variables of the environment that it types. */
  secrets: string[];
  /** Its variables, with those of the files that it includes. */
  vars: Record<string, unknown>;
  interrupts: NamedState[];
  targets: string[];
  /** Its own, beside the built-in ones. */
  targetKinds: TargetKind[];
  device: DeviceSettings;
  languages: Language[];
  gameMoney?: string;
  services: Replacements[];
}

async function replacementsIn(source: ProfileSource, services: ProfileData["services"] = {}): Promise<Replacements> {
  const replacements: Record<string, unknown> = {};
  for (const [service, module] of Object.entries(services)) {
    const { importUserCode } = await import("../plugin/user-code.ts");
    replacements[service] = await importUserCode(module, source.folder).catch((error: unknown) => {
      throw source.problem(["services", service], messageOf(error));
    });
  }
  return replacements;
}

async function targetKindsIn(source: ProfileSource, device: DeviceSettings): Promise<TargetKind[]> {
  const own = device.kinds.map((module, index) =>
    loadTargetKind(module, source.folder).catch((error: unknown) => {
      throw source.problem(["device", "kinds", index], messageOf(error));
    }),
  );
  return Promise.all(own);
}

function withWholePaths(device: DeviceSettings, folder: string): DeviceSettings {
  const { userData } = device.browser;
  return { ...device, browser: { ...device.browser, userData: userData && resolve(folder, userData) } };
}

function languagesIn(source: ProfileSource, names: ProfileData["language"]): Language[] {
  try {
    return languagesFor(names, source.folder);
  } catch (error) {
    throw source.problem(["language"], messageOf(error));
  }
}

/** Any fault is a `UsageError` that names the file, line and key. */
export async function loadProfile(name: string, assignments: readonly string[] = []): Promise<Profile> {
  return profileFrom(await ProfileSource.open(name, assignments));
}

/** The same for a profile that is not saved, as if it were in `file`. */
export async function loadProfileText(text: string, file: string, assignments?: readonly string[]): Promise<Profile> {
  return profileFrom(ProfileSource.of(text, file, assignments));
}

/** The keys that may name variables, beside those that hold steps. Code is always named plainly, so that it can be listed. */
const EXPANDED_KEYS = ["target", "count", "minutes", "every", "language", "interrupts", "states", "machines"];

function variablesOf(parts: ProfilePart[]): Variables {
  const vars = parts.flatMap(({ source, outline }) => scalarsAt(source, outline.vars ?? {}, ["vars"]));
  const reads = valuesUnder(
    parts.map(({ source }) => source.value),
    "read",
  );
  return Variables.of(vars, new Set(reads.flatMap((read) => (Array.isArray(read) ? [] : Object.keys(Object(read))))));
}

function flowsOf(parts: ProfilePart[]): Map<string, WrittenSteps> {
  const flows = parts.flatMap(({ source, outline }) =>
    Object.entries(outline.flows ?? {}).map(
      ([name, steps]) => [name, { source, path: ["flows", name], steps }] as const,
    ),
  );
  return new Map(flows);
}

function expanded<T>(tree: T, variables: Variables, source: ProfileSource, path: Path): T {
  return variables.expandAll(tree, source, path, () => ({
    read(name) {
      throw new RangeError(`"${name}" is read by a step, so only a later step can use it.`);
    },
  }));
}

/** The profile's own come first. */
function interruptsOf(parts: ProfilePart[], variables: Variables, builder: ProfileBuilder): NamedState[] {
  const states = parts.toReversed().flatMap(({ source, outline }) =>
    (outline.interrupts ?? []).map((written, index) => {
      const path = ["interrupts", index];
      const rule = source.parse(ruleSchema, expanded(written, variables, source, path), path);
      return stateFrom(source, rule, path, (name, at) => builder.named(name, at, source));
    }),
  );
  return states.map((state, index) => [`interrupt ${index + 1}`, state]);
}

async function profileFrom(source: ProfileSource): Promise<Profile> {
  const parts = await partsOf(source);
  const variables = variablesOf(parts);
  const settings = Object.entries(source.value).map(([key, value]) => [
    key,
    EXPANDED_KEYS.includes(key) ? expanded(value, variables, source, [key]) : value,
  ]);
  const data = source.parse(settingsSchema, Object.fromEntries(settings));
  const targetKinds = await targetKindsIn(source, data.device);
  const builder = new ProfileBuilder(source, data, flowsOf(parts), variables);
  const chores = await builder.chores();
  return {
    source,
    data,
    plugin: builder.plugins[0],
    machineName: data.chores ? "chores" : chores[0].name,
    chores,
    action: data.chores ? sequence(...chores.map(({ action }) => action)) : chores[0].action,
    home: await builder.home(),
    isChore: builder.steps.some(({ step }) => isPlain(step)),
    steps: builder.steps,
    secrets: [...builder.secrets],
    vars: Object.assign({}, ...parts.map(({ outline }) => outline.vars)),
    interrupts: interruptsOf(parts, variables, builder),
    targets: [data.target ?? []].flat(),
    targetKinds,
    device: withWholePaths(data.device, source.folder),
    gameMoney: data.gameMoney,
    languages: languagesIn(source, data.language),
    services: [...builder.plugins.map((plugin) => plugin.services ?? {}), await replacementsIn(source, data.services)],
  };
}
