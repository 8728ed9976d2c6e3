import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "./android.js";
import { folderWith, program, until } from "./machine.js";

const QUIET_CHROMIUM = [
  "--no-first-run",
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--test-type",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export const VNC_PASSWORD = "s3cret";

function vncServer(size, port) {
  const password = execFileSync("tigervncpasswd", ["-f"], { input: VNC_PASSWORD });
  const file = folderWith({ password })("password");
  return ["Xtigervnc", "-geometry", size, "-depth", "24", "-rfbport", port, "-localhost", "-rfbauth", file];
}

/** A private X display with a window manager. With `vnc`, a size, it is TigerVNC's. */
export async function startDisplay({ vnc } = {}) {
  const port = vnc && (await freePort());
  const [command, ...flags] = vnc ? vncServer(vnc, port) : ["Xvfb", "-screen", "0", "1400x1300x24"];
  const server = spawn(command, ["-displayfd", "3", ...flags, "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  const env = { DISPLAY: `:${String((await once(server.stdio[3], "data"))[0]).trim()}` };
  const fullEnv = { ...process.env, ...env, NO_AT_BRIDGE: "1", LC_ALL: "C.UTF-8" };
  const children = [server];
  const run = (command, ...args) =>
    execFileSync(command, args.map(String), { env: fullEnv, encoding: "utf8", stdio: "pipe", timeout: 15_000 });
  const launch = (command, ...args) => {
    children.unshift(spawn(program(command), args, { env: fullEnv, stdio: "ignore" }));
    return children[0];
  };
  const windowTitled = (title) =>
    until(
      `the window "${title}"`,
      () =>
        run("wmctrl", "-l")
          .split("\n")
          .find((line) => line.endsWith(title))
          ?.split(" ")[0],
    );
  const end = async (child) =>
    child.exitCode === null && child.signalCode === null && child.kill() && (await once(child, "exit"));
  launch("openbox");
  await until("the window manager", () => run("wmctrl", "-m"));
  return {
    env,
    vncTarget: `vnc:127.0.0.1:${port}`,
    run,
    launch,
    windowTitled,
    async showPage(url, title, size = "700,1150") {
      const child = launch(
        "chromium",
        ...QUIET_CHROMIUM,
        `--user-data-dir=${folderWith()()}`,
        `--window-size=${size}`,
        "--window-position=60,40",
        `--app=${url}`,
      );
      return { id: await windowTitled(title), close: () => end(child) };
    },
    async close() {
      for (const child of children) await end(child);
    },
  };
}
