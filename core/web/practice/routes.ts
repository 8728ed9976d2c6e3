import { readFile } from "node:fs/promises";
import { Router } from "express";
import { MEGABYTE } from "../../base/files.ts";
import type { PracticeGame, PracticeInput } from "../../device/practice/game.ts";
import { fontFiles } from "../../vision/drawing/fonts.ts";
import { openEventStream, packageFile, readBody, sendJson } from "../messages.ts";
import { type LocalServer, listen } from "../server.ts";

const REDRAW_MS = 16;
const SCRIPTS = ["/web/practice/page.js", "/vision/drawing/scene.js"];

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
  const routes = Router();
  for (const [face, file] of fontFiles())
    routes.get(`/fonts/${face}`, async (_, response) => void response.type("woff2").send(await readFile(file)));
  for (const script of SCRIPTS) routes.get(script, packageFile(`dist/core${script}`));
  routes.get("/score", (_, response) => sendJson(response, game.score));
  routes.get("/", (_, response) => {
    if (loads++) game.take({ kind: "restart" }, now());
    response.type("html").send(pageFor(title));
  });
  routes.get("/scenes", (_, response) => {
    const show = openEventStream(response);
    viewers.add(show);
    response.on("close", () => viewers.delete(show));
    show(JSON.stringify(game.draw(now())));
  });
  routes.post("/input", async (request, response) => {
    const inputs: PracticeInput[] = JSON.parse(String(await readBody(request, MEGABYTE)));
    for (const input of inputs) game.take(input, now());
    redraw();
    sendJson(response, {});
  });
  const server = await listen(routes, port);
  const timer = setInterval(redraw, REDRAW_MS);
  return {
    url: server.url,
    close() {
      clearInterval(timer);
      return server.close();
    },
  };
}
