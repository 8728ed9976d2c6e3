import { spawn } from "node:child_process";

/** Only for a person at a terminal; the address is always printed too. */
export function openInBrowser(url: string): void {
  if (!process.stdout.isTTY || process.env.BROWSER === "none") return;
  const [command, ...args] =
    process.platform === "win32"
      ? ["rundll32", "url.dll,FileProtocolHandler"]
      : [process.platform === "darwin" ? "open" : "xdg-open"];
  spawn(command, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}
