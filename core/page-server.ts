import { readFile } from "node:fs/promises";
import { untilAborted } from "./clock.ts";
import { listen, send } from "./http.ts";

import { openInBrowser } from "./open-in-browser.ts";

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
  await untilAborted(signal);
  await server.close();
}
