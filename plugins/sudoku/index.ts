import { definePlugin } from "tapwright";
import { parseOptions } from "tapwright/options";
import type { input } from "zod";
import { sudokuMachines } from "./machines/modes.ts";
import { sudokuOptions } from "./options.ts";
import tools from "./tools.ts";

export { anyGrid } from "./machines/locators.ts";

/** The plugin's machines by name, for options as a profile would give them. */
export function machines(options: input<typeof sudokuOptions> = {}): ReturnType<typeof sudokuMachines> {
  return sudokuMachines(parseOptions(sudokuOptions, options));
}

export default definePlugin({
  name: "sudoku",
  options: sudokuOptions,
  machines: sudokuMachines,
  practice: async (options) => new (await import("./practice/app.ts")).SudokuApp(options),
  ...tools,
});
