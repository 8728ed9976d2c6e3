import { definePlugin } from "tapwright";
import { parseOptions } from "tapwright/options";
import type { input } from "zod";
import { waterSortMachines } from "./machines/modes.ts";
import { waterSortOptions } from "./options.ts";
import tools from "./tools.ts";

export { anyLevel } from "./machines/locators.ts";

/** The plugin's machines by name, for options as a profile would give them. */
export function machines(options: input<typeof waterSortOptions> = {}): ReturnType<typeof waterSortMachines> {
  return waterSortMachines(parseOptions(waterSortOptions, options));
}

export default definePlugin({
  name: "water-sort",
  options: waterSortOptions,
  machines: waterSortMachines,
  practice: async (options) => new (await import("./practice/app.ts")).WaterSortApp(options),
  ...tools,
});
