import { createCanvas } from "@napi-rs/canvas";
import sharp from "sharp";
import { clipped } from "../../core/base/geometry.ts";
import type { Random } from "../../core/base/random.ts";
import { glyphFeatures } from "../../core/recognition/digits/features.ts";
import { boundsAbove, type Plane, peakIn, resample } from "../../core/vision/plane.ts";
import { drawGlyph } from "./glyphs.ts";

export interface Sample {
  /** Scaled by `FEATURE_STEPS`, so that half a million samples fit in memory. */
  features: Uint8ClampedArray;
  kind: number;
}

export const FEATURE_STEPS = 160;
const TILES_A_SIDE = 12;
const PAPER = 200;

/** What a camera, a scaler and a compressor do to a sheet of glyphs. */
async function degrade(rgba: Buffer, side: number, glyphHeight: number, random: Random): Promise<Plane> {
  let image = sharp(rgba, { raw: { width: side, height: side, channels: 4 } }).greyscale();
  const blur = glyphHeight * random.between(0, random.chance(0.45) ? 0.125 : 0.05);
  if (blur > 0.35) image = image.blur({ sigma: blur, precision: "float", minAmplitude: 0.01 });
  const noise = random.chance(0.5) ? random.between(0, 9) : 0;
  const grey = (await image.raw().toBuffer()).map((value) =>
    Math.max(0, value + noise * (random.next() - random.next())),
  );
  const quality = random.int(glyphHeight < 10 ? 55 : 30, 100);
  const jpeg = await sharp(grey, { raw: { width: side, height: side, channels: 1 } })
    .jpeg({ quality })
    .toBuffer();
  const seen = await sharp(jpeg).greyscale().raw().toBuffer();
  return { width: side, height: side, data: Float32Array.from(seen, (value) => PAPER - value) };
}

/** Cuts a glyph out as the readers do: enlarged if tiny, boxed by its own ink, a little off. */
function featuresOfTile(sheet: Plane, x: number, y: number, tile: number, random: Random): Float32Array | undefined {
  const side = Math.max(tile, random.int(32, 48));
  const ink = resample(sheet, { x, y, width: tile, height: tile }, side, side);
  const whole = { x: 0, y: 0, width: side, height: side };
  const peak = peakIn(ink, whole);
  const box = boundsAbove(ink, whole, peak * random.between(0.3, 0.55));
  if (!box || peak < 14 || box.height < side * 0.2 || box.height > side * 0.85) return undefined;
  const floor = random.chance(0.5) ? peak * random.between(-0.08, 0.2) : 0;
  for (let i = 0; i < ink.data.length; i++) ink.data[i] -= floor;
  const slip = (): number => (random.chance(0.2) ? random.between(-0.08, 0.08) * box.height : 0);
  return glyphFeatures(
    ink,
    clipped({ x: box.x + slip(), y: box.y + slip(), width: box.width + slip(), height: box.height + slip() }, ink),
  );
}

/** One sheet's worth of samples, all of one size and quality. */
export async function renderSamples(families: string[][], random: Random): Promise<Sample[]> {
  const height = 5.5 * 5 ** random.next();
  const tile = Math.ceil(height * 2.3);
  const side = tile * TILES_A_SIDE;
  const canvas = createCanvas(side, side);
  const context = canvas.getContext("2d");
  context.fillStyle = `rgb(${PAPER},${PAPER},${PAPER})`;
  context.fillRect(0, 0, side, side);
  const tiles = Array.from({ length: TILES_A_SIDE ** 2 }, (_, i) => {
    const [x, y] = [(i % TILES_A_SIDE) * tile, Math.floor(i / TILES_A_SIDE) * tile];
    const shade = random.int(0, 150);
    context.save();
    context.fillStyle = context.strokeStyle = `rgb(${shade},${shade},${shade})`;
    context.translate(x + tile / 2 + random.next(), y + tile / 2 + random.next());
    const kind = drawGlyph(context, random.pick(random.pick(families)), height, random);
    context.restore();
    return { x, y, kind };
  });
  const sheet = await degrade(Buffer.from(canvas.data()), side, height, random);
  return tiles.flatMap(({ x, y, kind }) => {
    const features = featuresOfTile(sheet, x, y, tile, random);
    return features ? [{ kind, features: new Uint8ClampedArray(features.map((value) => value * FEATURE_STEPS)) }] : [];
  });
}
