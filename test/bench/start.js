// A part of its own, because a process with much in memory is slow to start another.
import { execFileSync } from "node:child_process";
import { BOT } from "../support/cli.js";
import { ms, typical } from "./timing.js";

export default async function* () {
  const node = (...args) => typical(() => execFileSync(process.execPath, args, { env: {} }), 21);
  yield ["bot --help", ms(await node(BOT, "--help")), `node alone ${ms(await node("-e", "0"))}`];
}
