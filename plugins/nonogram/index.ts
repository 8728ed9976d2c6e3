import { definePlugin } from "tapwright";
import { parseOptions } from "tapwright/options";
import type { input } from "zod";
import { nonogramMachines } from "./machines/modes.ts";
import { nonogramOptions } from "./options.ts";
import tools from "./tools.ts";

export { anyBoard } from "./machines/locators.ts";

/** The plugin's machines by name, for options as a profile would give them. */
export function machines(options: input<typeof nonogramOptions> = {}): ReturnType<typeof nonogramMachines> {
  return nonogramMachines(parseOptions(nonogramOptions, options));
}

export default definePlugin({
  name: "nonogram",
  options: nonogramOptions,
  machines: nonogramMachines,
  practice: async (options) => new (await import("./practice/app.ts")).NonogramApp(options),
  ...tools,
});
