import type { PluginTools } from "tapwright";
import { SOLVERS } from "./engine/solve.ts";
import { readScreen } from "./read.ts";
import { solveInput } from "./solve.ts";

const tools: PluginTools = {
  read: readScreen,
  solve: solveInput,
  solveFlags: [
    { flag: "--solver <name>", description: "the search to use", choices: SOLVERS },
    { flag: "--balls", description: "ball sort: a move takes one ball" },
  ],
};

export default tools;
