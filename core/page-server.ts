import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { listen, send } from "./http.ts";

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

/** Serves one page, and the `.js` files under the folder `scripts`, on loopback until the signal. */
export async function servePage({
  html,
  scripts,
  port,
  signal,
}: {
  html: string;
  scripts: URL;
  port?: number;
  signal: AbortSignal;
}): Promise<void> {
  const server = await listen(async (_, response, { pathname }) => {
    const script =
      /^(\/[\w-]+)+\.js$/.test(pathname) && (await readFile(new URL(`.${pathname}`, scripts)).catch(() => undefined));
    if (script) send(response, "js", script);
    else if (pathname === "/") send(response, "html", html);
  }, port);
  console.log(`Open ${server.url}\nCtrl+C stops it.`);
  openInBrowser(server.url);
  if (!signal.aborted) await once(signal, "abort");
  await server.close();
}
