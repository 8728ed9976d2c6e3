// What a page may set of a profile: its machine, its plugin's options and its variables.
import { toJSONSchema } from "zod";
import { machinesOf } from "../../plugin/plugin.ts";
import { loadProfile, type Profile } from "../../profile/load.ts";

export interface Setting {
  /** As in `--set key=value`. */
  key: string;
  /** What holds unless it is set. */
  value: string;
  about?: string;
  choices?: string[];
}

export interface Settings {
  targets: string[];
  settings: Setting[];
}

interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
}

const asText = (value: unknown = ""): string => (typeof value === "object" ? JSON.stringify(value) : String(value));

function settingsIn({ properties = {} }: Schema, values: Record<string, unknown>, prefix: string): Setting[] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const key = `${prefix}.${name}`;
    if (schema.properties) return settingsIn(schema, Object(values[name]), key);
    const choices = schema.type === "boolean" ? [true, false] : schema.enum;
    return { key, value: asText(values[name]), about: schema.description, choices: choices?.map(asText) };
  });
}

function pluginSettings({ plugin, data, machineName }: Profile): Setting[] {
  const options = plugin?.options?.safeParse(data.options ?? {}).data;
  const names = [...Object.keys(plugin ? machinesOf(plugin, options) : {}), ...Object.keys(data.machines ?? {})];
  const hasChoice = names.length > 1 && !data.steps && !data.chores && !data.states;
  const schema = plugin?.options && toJSONSchema(plugin.options, { io: "input", unrepresentable: "any" });
  return [
    ...(hasChoice ? [{ key: "machine", value: machineName, about: "Which job it does", choices: names }] : []),
    ...settingsIn((schema ?? {}) as Schema, Object(options), "options"),
  ];
}

export async function settingsOf(name: string): Promise<Settings> {
  const profile = await loadProfile(name);
  const vars = Object.entries(profile.vars).map(([key, value]) => ({ key: `vars.${key}`, value: asText(value) }));
  return { targets: profile.targets, settings: [...vars, ...pluginSettings(profile)] };
}
