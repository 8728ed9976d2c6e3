// What a profile would use of this computer. It is told from the YAML alone, so none of the profile's code has run.
import { VNC_PASSWORD } from "../device/vnc/password.ts";
import { builtInPlugins } from "../plugin/load.ts";
import { partsOf, valuesUnder } from "./includes.ts";
import type { ProfileSource } from "./source.ts";
import { SECRET } from "./variables.ts";

export interface Uses {
  /** Files and packages, as the profile names them. */
  code: string[];
  /** Variables of the environment. */
  secrets: string[];
}

export async function usesOf(profile: ProfileSource): Promise<Uses> {
  const values = (await partsOf(profile)).map(({ source }) => source.value);
  const { services, device } = profile.value as { services?: object; device?: { kinds?: unknown } };
  const plugins = valuesUnder(values, "plugin").filter((name) => !builtInPlugins().includes(String(name)));
  const code = [...plugins, ...Object.values(services ?? {}), device?.kinds]
    .flat()
    .filter((name) => typeof name === "string");
  const secrets = [...JSON.stringify(values).matchAll(SECRET)].map(([, name]) => name);
  if (JSON.stringify(profile.value.target ?? "").includes('"vnc:')) secrets.push(VNC_PASSWORD);
  return { code: [...new Set(code)], secrets: [...new Set(secrets)] };
}

/** A line for each kind that it has any of. */
export function describeUses({ code, secrets }: Uses): string[] {
  return [
    ...(code.length ? [`It runs this code: ${code.join(", ")}.`] : []),
    ...(secrets.length ? [`It reads these variables of the environment: ${secrets.join(", ")}.`] : []),
  ];
}
