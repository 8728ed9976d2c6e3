import { definePlugin } from "tapwright";
import { sudokuMachines } from "./machines/modes.ts";
import { sudokuOptions } from "./options.ts";
import tools from "./tools.ts";

export default definePlugin({
  name: "sudoku",
  options: sudokuOptions,
  machines: sudokuMachines,
  practice: async (options) => new (await import("./practice/app.ts")).SudokuApp(options),
  ...tools,
});
