import run, { type RunFlags } from "./run.ts";

/** Plays one step or a list of them, as a profile that has no more in it. */
export default async function doSteps(steps: string, options: RunFlags): Promise<number> {
  const isList = /^\s*[-[]/.test(steps);
  const indented = steps.trim().replaceAll("\n", isList ? "\n  " : "\n    ");
  return run("steps", { ...options, text: `steps:\n  ${isList ? "" : "- "}${indented}\n` });
}
