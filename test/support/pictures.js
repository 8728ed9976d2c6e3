import { createCanvas, GlobalFonts } from "@napi-rs/canvas";
import sharp from "sharp";
import { render, standardEyes } from "tapwright/testing";

export const box = (x, y, width, height, fill, radius) => ({ kind: "rect", x, y, width, height, fill, radius });
export const words = (text, x, y, fill = "#111111", size = 28) => ({ kind: "text", text, x, y, size, fill });

export const button = (label, x, y, { fill = "#2f6fd0", ink = "#ffffff", width = 120 } = {}) => [
  box(x - width / 2, y - 24, width, 48, fill, 8),
  words(label, x, y, ink, 24),
];

export function sceneOf(shapes, { width = 600, height = 800, scale = 1, paper = "#ffffff", font = "inter" } = {}) {
  return {
    width: Math.round(width * scale),
    height: Math.round(height * scale),
    scale,
    font,
    shapes: [box(0, 0, width, height, paper), ...shapes],
  };
}

export const picture = (shapes, options) => render(sceneOf(shapes, options));

/** A game of plain screens: `{ name: { Label: "next screen" } }`. A label that leads nowhere is only a caption. */
export function gameOfScreens(screens, first = Object.keys(screens)[0]) {
  const labels = () => Object.keys(screens[game.screen]);
  const game = {
    screen: first,
    inputs: [],
    score: { solved: 0, mistakes: 0 },
    draw: () => sceneOf(labels().map((label, i) => words(label, 300, 150 + i * 100))),
    take(input) {
      game.inputs.push(input);
      const label = input.kind === "up" ? labels()[Math.round((input.at.y - 150) / 100)] : input.key;
      game.screen = screens[game.screen][label] || game.screen;
    },
  };
  return game;
}

/** A screenshot as another device would give it, perhaps between `bars` (as sharp's `extend` takes them). */
export async function resized(file, width, bars = {}) {
  const scaled = await sharp(file).resize(width).png({ compressionLevel: 1 }).toBuffer();
  const { data, info } = await sharp(scaled).extend(bars).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

/** An OCR service that outlives the runs which use it, until `close`. */
export function lastingOcr() {
  const { ocr } = standardEyes();
  const close = ocr.close.bind(ocr);
  return { ocr: Object.assign(ocr, { close: undefined }), close };
}

const SCRIPTS = ["latin", "latin-ext", "cyrillic", "greek", "devanagari"];

/** One line, in any script that Noto Sans has. */
export function written(line, size = 26) {
  for (const script of SCRIPTS.filter((name) => !GlobalFonts.has(name)))
    GlobalFonts.registerFromPath(
      `node_modules/@fontsource/noto-sans/files/noto-sans-${script}-400-normal.woff2`,
      script,
    );
  const [width, height] = [480, 140];
  const context = createCanvas(width, height).getContext("2d");
  context.fillStyle = "#f4f1ea";
  context.fillRect(0, 0, width, height);
  Object.assign(context, {
    fillStyle: "#222222",
    font: `${size}px ${SCRIPTS.map((name) => `"${name}"`)}`,
    textAlign: "center",
  });
  context.fillText(line, width / 2, 78);
  return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data) };
}

export const sharesOf = ({ x, y, width, height }, frame) => ({
  x: x / frame.width,
  y: y / frame.height,
  width: width / frame.width,
  height: height / frame.height,
});
