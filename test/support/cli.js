import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ROOT, SCRATCH } from "./machine.js";

export const BOT = join(ROOT, "core/cli/bot.js");

/** Starts a program. The result's `stdout` and `stderr` grow as it runs, and `ended` gives it back with `status`. */
export function start(command, args, { env, ...options } = {}) {
  const base = {
    ...process.env,
    DISPLAY: "",
    WAYLAND_DISPLAY: "",
    XDG_SESSION_TYPE: "",
    NO_COLOR: "1",
    TAPWRIGHT_STORE: join(SCRATCH, "store"),
    TAPWRIGHT_FAILURES: join(SCRATCH, "failures"),
  };
  const child = spawn(command, args, { cwd: ROOT, env: { ...base, ...env }, ...options });
  const run = {
    child,
    stdout: "",
    stderr: "",
    get lines() {
      return run.stdout
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    },
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return run.ended;
    },
  };
  for (const stream of ["stdout", "stderr"])
    child[stream]?.setEncoding("utf8").on("data", (text) => Object.assign(run, { [stream]: run[stream] + text }));
  run.ended = once(child, "close").then(([status]) => Object.assign(run, { status }));
  return run;
}

export const startBot = (args, options) => start(process.execPath, [BOT, ...args], options);
export const bot = (args, options) => startBot(args, options).ended;
