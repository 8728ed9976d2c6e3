// The practice page's script: paints the scenes that the server sends, fitted to the window, and reports input.

import type { PracticeInput } from "../../device/practice/game.ts";
import { paint, type Scene } from "../../vision/drawing/scene.ts";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const context = canvas.getContext("2d") as CanvasRenderingContext2D;
let scene: Scene | undefined;
let fit = { zoom: 1, left: 0 };
const unsent: PracticeInput[] = [];
let sending = false;

function repaint(): void {
  if (!scene) return;
  canvas.width = Math.round(innerWidth * devicePixelRatio);
  canvas.height = Math.round(innerHeight * devicePixelRatio);
  const zoom = Math.min(canvas.width / scene.width, canvas.height / scene.height);
  fit = { zoom, left: Math.floor((canvas.width - scene.width * zoom) / 2) };
  context.setTransform(zoom, 0, 0, zoom, fit.left, 0);
  context.rect(0, 0, scene.width, scene.height);
  context.clip();
  paint(context, scene);
}

/** One request at a time, so that input arrives in order. */
async function report(input: PracticeInput): Promise<void> {
  unsent.push(input);
  if (sending) return;
  sending = true;
  try {
    while (unsent.length) await fetch("/input", { method: "POST", body: JSON.stringify(unsent.splice(0)) });
  } finally {
    sending = false;
  }
}

for (const kind of ["down", "move", "up"] as const) {
  canvas.addEventListener(`pointer${kind}`, (event) => {
    if (kind === "move" && !event.buttons) return;
    const at = {
      x: (event.clientX * devicePixelRatio - fit.left) / fit.zoom,
      y: (event.clientY * devicePixelRatio) / fit.zoom,
    };
    void report({ kind, at, button: event.button === 2 ? "right" : "left" });
  });
}
addEventListener("keydown", ({ key }) => {
  if (key !== "Shift")
    void report({ kind: "key", key: key.length === 1 ? key : key.replace("Arrow", "").toLowerCase() });
});
addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("resize", repaint);

await Promise.all([...document.fonts].map((face) => face.load()));
new EventSource("/scenes").onmessage = ({ data }) => {
  scene = JSON.parse(data);
  repaint();
};
