import { fileURLToPath } from "node:url";
import { untilAborted } from "../base/clock.ts";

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
  const [{ default: express }, { listen }, { openInBrowser }] = await Promise.all([
    import("express"),
    import("./server.ts"),
    import("./open-in-browser.ts"),
  ]);
  const routes = express.Router();
  routes.get("/", (_, response) => void response.type("html").send(html));
  routes.get(/^(\/[\w-]+)+\.js$/, express.static(fileURLToPath(scripts), { cacheControl: false }));
  const server = await listen(routes, port);
  console.log(`Open ${server.url}\nCtrl+C stops it.`);
  openInBrowser(server.url);
  await untilAborted(signal);
  await server.close();
}
