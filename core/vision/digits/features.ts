import type { Rect } from "../geometry.ts";
import { emptyPlane, type Plane, resample } from "../plane.ts";

const SIDE = 24;
const GLYPH_HEIGHT = 18;
const WIDEST_GLYPH = 22;
const ZONES = 6;
const DIRECTIONS = 8;
const THUMBNAIL = SIDE / 2;
const STROKE_FEATURES = ZONES * ZONES * DIRECTIONS;
export const FEATURE_COUNT = STROKE_FEATURES + THUMBNAIL * THUMBNAIL;

/** The glyph alone, centred at a standard height with its proportions kept, from 0 to 1. */
function standardGlyph(ink: Plane, box: Rect): Float32Array {
  const margin = Math.max(1, Math.round(box.height / 12));
  const alone = emptyPlane(box.width + 2 * margin + 2, box.height + 2 * margin + 2);
  for (let y = 1; y < alone.height - 1; y++) {
    for (let x = 1; x < alone.width - 1; x++) {
      const fromX = box.x - margin - 1 + x;
      const fromY = box.y - margin - 1 + y;
      if (fromX < 0 || fromY < 0 || fromX >= ink.width || fromY >= ink.height) continue;
      alone.data[y * alone.width + x] = Math.max(0, ink.data[fromY * ink.width + fromX]);
    }
  }
  const span = SIDE * Math.max(box.height / GLYPH_HEIGHT, box.width / WIDEST_GLYPH);
  const { data } = resample(
    alone,
    { x: (alone.width - span) / 2, y: (alone.height - span) / 2, width: span, height: span },
    SIDE,
    SIDE,
  );
  let peak = 1e-6;
  for (const value of data) peak = Math.max(peak, value);
  for (let i = 0; i < data.length; i++) data[i] /= peak;
  return data;
}

/** Edge strength by zone and direction, which survives blur and weight, then a thumbnail. */
export function glyphFeatures(ink: Plane, box: Rect): Float32Array {
  const glyph = standardGlyph(ink, box);
  const features = new Float32Array(FEATURE_COUNT);
  const zoneOf = (position: number): number =>
    Math.min(ZONES - 1.001, Math.max(0, ((position - 1.5) * ZONES) / (SIDE - 4) - 0.5));
  for (let y = 1; y < SIDE - 1; y++) {
    for (let x = 1; x < SIDE - 1; x++) {
      const i = y * SIDE + x;
      const dx = glyph[i + 1] - glyph[i - 1];
      const dy = glyph[i + SIDE] - glyph[i - SIDE];
      const strength = Math.sqrt(dx * dx + dy * dy);
      if (strength < 0.02) continue;
      const direction = (Math.atan2(dy, dx) / (2 * Math.PI) + 1) * DIRECTIONS;
      const zoneX = zoneOf(x);
      const zoneY = zoneOf(y);
      for (let corner = 0; corner < 4; corner++) {
        const right = corner & 1;
        const below = corner >> 1;
        const share = strength * (right ? zoneX % 1 : 1 - (zoneX % 1)) * (below ? zoneY % 1 : 1 - (zoneY % 1));
        const zone = (((zoneY | 0) + below) * ZONES + (zoneX | 0) + right) * DIRECTIONS;
        features[zone + ((direction | 0) % DIRECTIONS)] += share * (1 - (direction % 1));
        features[zone + (((direction | 0) + 1) % DIRECTIONS)] += share * (direction % 1);
      }
    }
  }
  for (let i = 0; i < STROKE_FEATURES; i++) features[i] = Math.sqrt(features[i]) / 2.5;
  for (let i = 0; i < glyph.length; i++) {
    features[STROKE_FEATURES + (Math.floor(i / SIDE) >> 1) * THUMBNAIL + ((i % SIDE) >> 1)] += glyph[i] / 6;
  }
  return features;
}
