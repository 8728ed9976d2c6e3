import { readFile } from "node:fs/promises";
import { packagePath } from "../../files.ts";
import { type LocalServer, listen, openEventStream, readBody, send, sendJson } from "../../http.ts";
import { fontFiles } from "../../vision/drawing/fonts.ts";
import type { PracticeGame, PracticeInput } from "./game.ts";

const REDRAW_MS = 16;
const SCRIPTS = ["/device/practice/page.js", "/vision/drawing/scene.js"];

function pageFor(title: string): string {
  const faces = [...fontFiles().keys()]
    .map((face) => `@font-face{font-family:"${face}";src:url(/fonts/${face})}`)
    .join("");
  const safeTitle = title.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${safeTitle}</title>
<style>${faces}body{margin:0;overflow:hidden;background:#1b1d2b}canvas{display:block;width:100vw;height:100vh;touch-action:none}</style>
<canvas></canvas><script type="module" src="${SCRIPTS[0]}"></script></html>`;
}

/** Serves a game as a page. The game and its score stay here; the page only paints and reports input. */
export async function servePractice(game: PracticeGame, title: string, port = 0): Promise<LocalServer> {
  const began = performance.now();
  const now = (): number => performance.now() - began;
  const viewers = new Set<(json: string) => void>();
  let shown = "";
  let loads = 0;
  const redraw = (): void => {
    const json = viewers.size ? JSON.stringify(game.draw(now())) : "";
    if (json !== shown) for (const show of viewers) show(json);
    shown = json;
  };
  const server = await listen(async (request, response, { pathname }) => {
    const font = fontFiles().get(pathname.replace("/fonts/", ""));
    if (font) send(response, "woff2", await readFile(font));
    else if (SCRIPTS.includes(pathname)) send(response, "js", await readFile(packagePath(`dist/core${pathname}`)));
    else if (pathname === "/score") sendJson(response, game.score);
    else if (pathname === "/") {
      if (loads++) game.take({ kind: "restart" }, now());
      send(response, "html", pageFor(title));
    } else if (pathname === "/scenes") {
      const show = openEventStream(response);
      viewers.add(show);
      response.on("close", () => viewers.delete(show));
      show(JSON.stringify(game.draw(now())));
    } else if (pathname === "/input" && request.method === "POST") {
      for (const input of JSON.parse(String(await readBody(request, 2 ** 20))) as PracticeInput[])
        game.take(input, now());
      redraw();
      sendJson(response, {});
    }
  }, port);
  const timer = setInterval(redraw, REDRAW_MS);
  return {
    url: server.url,
    close() {
      clearInterval(timer);
      return server.close();
    },
  };
}
