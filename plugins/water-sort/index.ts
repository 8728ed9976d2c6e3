import { definePlugin } from "tapwright";
import { waterSortMachines } from "./machines/modes.ts";
import { waterSortOptions } from "./options.ts";
import tools from "./tools.ts";

export default definePlugin({
  name: "water-sort",
  options: waterSortOptions,
  machines: waterSortMachines,
  practice: async (options) => new (await import("./practice/app.ts")).WaterSortApp(options),
  ...tools,
});
