import { resolve } from "node:path";
import { toJSONSchema } from "zod";
import { messageOf } from "../../base/errors.ts";
import type { DeviceSettings } from "../../device/settings.ts";
import { parseTarget, type TargetKind } from "../../device/target.ts";
import type { Action } from "../../machine/bot.ts";
import { isChore } from "../../machine/chore/steps.ts";
import type { NamedState } from "../../machine/state.ts";
import { type Language, languagesFor } from "../../recognition/text/languages.ts";
import { loadPlugin } from "../plugin/load.ts";
import type { Plugin } from "../plugin/plugin.ts";
import { BUILT_IN_TARGETS, loadTargetKind } from "../targets.ts";
import type { Replacements } from "../tokens.ts";
import { ProfileBuilder } from "./builder.ts";
import { stateFrom } from "./rules.ts";
import { LATER_KEYS, type ProfileData, profileSchema } from "./schema.ts";
import { ProfileSource } from "./source.ts";

/** A profile, checked and ready for one run. */
export interface Profile {
  source: ProfileSource;
  data: ProfileData;
  /** The first that it names. */
  plugin?: Plugin;
  machineName: string;
  isChore: boolean;
  action: Action;
  interrupts: NamedState[];
  targets: string[];
  targetKinds: TargetKind[];
  device: DeviceSettings;
  languages: Language[];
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
  return [...BUILT_IN_TARGETS, ...(await Promise.all(own))];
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

async function openWithAssignments(name: string, assignments: readonly string[]): Promise<ProfileSource> {
  const source = await ProfileSource.open(name, assignments);
  const contested = LATER_KEYS.filter((key) => assignments.some((assignment) => assignment.split(/[.=]/)[0] === key));
  const { plugin } = source.value;
  if (!contested.length || typeof plugin !== "string") return source;
  // A plugin that does not load is reported later, with its line.
  const { options } = (await loadPlugin(plugin, source.folder).catch(() => undefined)) ?? {};
  if (!options) return source;
  const { properties = {}, additionalProperties } = toJSONSchema(options, { io: "input", unrepresentable: "any" });
  return ProfileSource.open(
    name,
    assignments,
    contested.filter((key) => key in properties || additionalProperties),
  );
}

/** Any fault is a `UsageError` that names the file, line and key. */
export async function loadProfile(name: string, assignments: readonly string[] = []): Promise<Profile> {
  const source = await openWithAssignments(name, assignments);
  const data = source.parse(profileSchema, source.value);
  const targets = [data.target ?? []].flat();
  const targetKinds = await targetKindsIn(source, data.device);
  try {
    for (const target of targets) parseTarget(target, targetKinds);
  } catch (error) {
    throw source.problem(["target"], messageOf(error));
  }
  const builder = new ProfileBuilder(source, data);
  const [machineName, action] = await builder.main();
  return {
    source,
    data,
    plugin: builder.plugins[0],
    machineName,
    isChore: isChore(action),
    action,
    interrupts: (data.interrupts ?? []).map((rule, index) => [
      `interrupt ${index + 1}`,
      stateFrom(source, rule, ["interrupts", index], builder.named),
    ]),
    targets,
    targetKinds,
    device: withWholePaths(data.device, source.folder),
    languages: languagesIn(source, data.language),
    services: [...builder.plugins.map((plugin) => plugin.services ?? {}), await replacementsIn(source, data.services)],
  };
}
