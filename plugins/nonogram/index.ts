import { definePlugin } from "tapwright";
import { nonogramMachines } from "./machines/modes.ts";
import { nonogramOptions } from "./options.ts";
import tools from "./tools.ts";

export default definePlugin({
  name: "nonogram",
  options: nonogramOptions,
  machines: nonogramMachines,
  practice: async (options) => new (await import("./practice/app.ts")).NonogramApp(options),
  ...tools,
});
