import type { Canvas } from "@napi-rs/canvas";
import type { Frame } from "../../base/frame.ts";
import { loadCanvas } from "../libraries.ts";
import { FONTS, fontFiles } from "./fonts.ts";
import { paint, type Scene, type Shape } from "./scene.ts";

let loading: Promise<typeof import("@napi-rs/canvas")> | undefined;
let canvas: Canvas | undefined;

async function loadWithFonts(): ReturnType<typeof loadCanvas> {
  const library = await loadCanvas();
  for (const [face, file] of fontFiles()) library.GlobalFonts.registerFromPath(file, face);
  return library;
}

/** Draws a scene, on a copy of `backdrop` if there is one. */
export async function render(scene: Scene, backdrop?: Frame): Promise<Frame> {
  loading ??= loadWithFonts();
  const { createCanvas, ImageData } = await loading;
  const { width, height } = scene;
  if (canvas?.width !== width || canvas.height !== height) canvas = createCanvas(width, height);
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, width, height);
  if (backdrop) context.putImageData(new ImageData(new Uint8ClampedArray(backdrop.data), width, height), 0, 0);
  paint(context as unknown as CanvasRenderingContext2D, scene);
  return { width, height, data: canvas.data() };
}

/** A copy of a frame with shapes drawn on it, in the frame's own pixels. */
export function drawOn(frame: Frame, shapes: Shape[]): Promise<Frame> {
  return render({ width: frame.width, height: frame.height, scale: 1, font: FONTS[0], shapes }, frame);
}
