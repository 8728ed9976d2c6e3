import { resolve } from "node:path";
import { messageOf } from "../base/errors.ts";
import type { DeviceSettings } from "../device/settings.ts";
import type { TargetKind } from "../device/target.ts";
import type { Action } from "../flow/bot.ts";
import type { NamedState } from "../flow/state.ts";
import { loadTargetKind } from "../plugin/load.ts";
import type { Plugin } from "../plugin/plugin.ts";
import type { Replacements } from "../plugin/tokens.ts";
import { type Language, languagesFor } from "../recognition/text/languages.ts";
import { ProfileBuilder } from "./builder.ts";
import { stateFrom } from "./rules.ts";
import { type ProfileData, profileSchema } from "./schema.ts";
import { ProfileSource } from "./source.ts";
import { hasPlainSteps } from "./step-schema.ts";

/** A profile, checked and ready for one run. */
export interface Profile {
  source: ProfileSource;
  data: ProfileData;
  /** The first that it names. */
  plugin?: Plugin;
  machineName: string;
  isChore: boolean;
  action: Action;
  /** The actions of its own `steps`. */
  steps: Action[];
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

async function profileFrom(source: ProfileSource): Promise<Profile> {
  const data = source.parse(profileSchema, source.value);
  const targetKinds = await targetKindsIn(source, data.device);
  const builder = new ProfileBuilder(source, data);
  const [machineName, action] = await builder.main();
  return {
    source,
    data,
    plugin: builder.plugins[0],
    machineName,
    isChore: hasPlainSteps(data.steps),
    action,
    steps: builder.steps,
    interrupts: (data.interrupts ?? []).map((rule, index) => [
      `interrupt ${index + 1}`,
      stateFrom(source, rule, ["interrupts", index], builder.named),
    ]),
    targets: [data.target ?? []].flat(),
    targetKinds,
    device: withWholePaths(data.device, source.folder),
    gameMoney: data.gameMoney,
    languages: languagesIn(source, data.language),
    services: [...builder.plugins.map((plugin) => plugin.services ?? {}), await replacementsIn(source, data.services)],
  };
}
