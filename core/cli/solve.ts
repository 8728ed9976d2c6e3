import type { Flags } from "../plugin/plugin.ts";
import { printReports } from "./reports.ts";

interface Options {
  json?: boolean;
  out?: string;
  model?: string;
  timeout?: number;
}

export default function solve(
  plugin: string,
  files: string[],
  { json, out, model, timeout, ...flags }: Options,
): Promise<number> {
  const timeoutMs = (timeout ?? Number.POSITIVE_INFINITY) * 1000;
  return printReports(files, { plugin, verb: "solve", model, flags: flags as Flags, timeoutMs, json, picture: out });
}
