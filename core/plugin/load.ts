import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { UsageError } from "../base/errors.ts";
import { packagePath } from "../base/files.ts";
import { isTargetKind, type TargetKind } from "../device/target.ts";
import type { Plugin, PluginTools } from "./plugin.ts";

const BUILT_INS = packagePath("dist/plugins/");

export function builtInPlugins(): string[] {
  return readdirSync(BUILT_INS).filter((name) => existsSync(`${BUILT_INS}${name}/index.js`));
}

async function importBuiltIn<T>(name: string, file: string): Promise<T> {
  return (await import(pathToFileURL(resolve(BUILT_INS, name, file)).href)).default;
}

/** A built-in, an npm package, or a `.ts` or `.js` file; the last two are looked for from `folder`. */
export async function loadPlugin(name: string, folder: string): Promise<Plugin> {
  if (builtInPlugins().includes(name)) return importBuiltIn(name, "index.js");
  const { importUserCode } = await import("./user-code.ts");
  const plugin = (await importUserCode(name, folder, builtInPlugins())) as Partial<Plugin> | undefined;
  if (typeof plugin?.name !== "string" || !plugin.machines)
    throw new UsageError(`${name} is not a plugin. It must end with: export default definePlugin({ name, machines }).`);
  return plugin as Plugin;
}

/** A built-in keeps its tools apart from its machines, so that `bot solve` starts at once. */
export function loadTools(name: string, folder: string): Promise<PluginTools & Pick<Plugin, "services">> {
  return builtInPlugins().includes(name) ? importBuiltIn(name, "tools.js") : loadPlugin(name, folder);
}

/** A user's kind of target, from a file or package that is looked for from `folder`. */
export async function loadTargetKind(module: string, folder: string): Promise<TargetKind> {
  const { importUserCode } = await import("./user-code.ts");
  const kind = await importUserCode(module, folder);
  if (isTargetKind(kind)) return kind;
  throw new UsageError(`${module} is not a target. It must end with: export default defineTarget({ name, open }).`);
}
