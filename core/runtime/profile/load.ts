import type { DeviceSettings } from "../../device/settings.ts";
import { parseTarget } from "../../device/target.ts";
import { messageOf } from "../../errors.ts";
import type { Action } from "../../machine/bot.ts";
import type { State } from "../../machine/machine.ts";
import type { Plugin } from "../plugin.ts";
import type { Replacements } from "../tokens.ts";
import { ProfileBuilder } from "./builder.ts";
import { stateFrom } from "./rules.ts";
import { type ProfileData, profileSchema } from "./schema.ts";
import { ProfileSource } from "./source.ts";

/** A profile, checked and ready for one run. */
export interface Profile {
  source: ProfileSource;
  data: ProfileData;
  /** The first that it names. */
  plugin?: Plugin;
  machineName: string;
  action: Action;
  interrupts: [string, State][];
  targets: string[];
  device: DeviceSettings;
  services: Replacements[];
}

async function replacementsIn(source: ProfileSource, services: ProfileData["services"] = {}): Promise<Replacements> {
  const replacements: Record<string, unknown> = {};
  for (const [service, module] of Object.entries(services)) {
    const { importUserCode } = await import("../user-code.ts");
    replacements[service] = await importUserCode(module, source.folder).catch((error: unknown) => {
      throw source.problem(["services", service], messageOf(error));
    });
  }
  return replacements;
}

/** Any fault is a `UsageError` that names the file, line and key. */
export async function loadProfile(name: string, assignments: readonly string[] = []): Promise<Profile> {
  const source = await ProfileSource.open(name, assignments);
  const data = source.parse(profileSchema, source.value);
  const targets = [data.target ?? []].flat();
  try {
    targets.forEach(parseTarget);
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
    action,
    interrupts: (data.interrupts ?? []).map((rule, index) => [
      `interrupt ${index + 1}`,
      stateFrom(source, rule, ["interrupts", index], builder.named),
    ]),
    targets,
    device: data.device,
    services: [...builder.plugins.map((plugin) => plugin.services ?? {}), await replacementsIn(source, data.services)],
  };
}
