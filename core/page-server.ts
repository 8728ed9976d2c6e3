import { readFile } from "node:fs/promises";
import { untilAborted } from "./clock.ts";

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
  // Loaded here, since most who import `tapwright/commands` only read a file.
  const [{ listen, send }, { openInBrowser }] = await Promise.all([
    import("./http.ts"),
    import("./open-in-browser.ts"),
  ]);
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
