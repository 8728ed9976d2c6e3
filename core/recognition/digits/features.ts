import { clamp, type Rect } from "../../base/geometry.ts";
import { emptyPlane, type Plane, resample } from "../../vision/plane.ts";

const SIDE = 24;
const GLYPH_HEIGHT = 18;
const WIDEST_GLYPH = 22;
const ZONES = 6;
const DIRECTIONS = 8;
const THUMBNAIL = SIDE / 2;
const STROKE_FEATURES = ZONES * ZONES * DIRECTIONS;
export const FEATURE_COUNT = STROKE_FEATURES + THUMBNAIL * THUMBNAIL;

/** Where each row or column of the standard glyph lies among the zones. */
const ZONE_AT = Float64Array.from({ length: SIDE }, (_, at) =>
  clamp(((at - 1.5) * ZONES) / (SIDE - 4) - 0.5, 0, ZONES - 1.001),
);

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
  for (let i = 0; i < data.length; i++) if (data[i] > peak) peak = data[i];
  for (let i = 0; i < data.length; i++) data[i] /= peak;
  return data;
}

/** Edge strength by zone and direction, which survives blur and weight, then a thumbnail. */
export function glyphFeatures(ink: Plane, box: Rect): Float32Array {
  const glyph = standardGlyph(ink, box);
  const features = new Float32Array(FEATURE_COUNT);

  for (let y = 1; y < SIDE - 1; y++) {
    for (let x = 1; x < SIDE - 1; x++) {
      const i = y * SIDE + x;
      const dx = glyph[i + 1] - glyph[i - 1];
      const dy = glyph[i + SIDE] - glyph[i - SIDE];
      const strength = Math.sqrt(dx * dx + dy * dy);
      if (strength < 0.02) continue;
      const direction = (Math.atan2(dy, dx) / (2 * Math.PI) + 1) * DIRECTIONS;
      const before = direction | 0;
      const onNext = strength * (direction - before);
      const zoneX = ZONE_AT[x] | 0;
      const zoneY = ZONE_AT[y] | 0;
      const right = ZONE_AT[x] - zoneX;
      const below = ZONE_AT[y] - zoneY;
      // Each edge is shared between the two nearest directions in the four nearest zones.
      for (let corner = 0; corner < 4; corner++) {
        const share = (corner & 1 ? right : 1 - right) * (corner & 2 ? below : 1 - below);
        const zone = ((zoneY + (corner >> 1)) * ZONES + zoneX + (corner & 1)) * DIRECTIONS;
        features[zone + (before % DIRECTIONS)] += share * (strength - onNext);
        features[zone + ((before + 1) % DIRECTIONS)] += share * onNext;
      }
    }
  }
  for (let i = 0; i < STROKE_FEATURES; i++) features[i] = Math.sqrt(features[i]) / 2.5;
  for (let i = 0; i < glyph.length; i++) {
    features[STROKE_FEATURES + (Math.floor(i / SIDE) >> 1) * THUMBNAIL + ((i % SIDE) >> 1)] += glyph[i] / 6;
  }
  return features;
}
