import type { PluginTools } from "tapwright";
import { readScreen } from "./read.ts";
import { solveInput } from "./solve.ts";

const tools: PluginTools = { read: readScreen, solve: solveInput };

export default tools;
