import type { Frame, Rect } from "tapwright";
import { clipped, colourAt, greyOf, gridBox, type Lattice, luma, medianColour, pitchOf, sum } from "tapwright/vision";

/** Of a cell: how large each number is drawn anew, as other games write them. */
const NUMBER_SHARE = 0.7;
const FAINTEST_INK = 40;
/** Of a slot. */
const MOST_OFF_MIDDLE = 0.48;
/** In cells. */
const MARGIN = 0.3;

/** The bands to the right of the grid and below it, each as deep as the longest clue could be. */
function bandsAfter(frame: Frame, lattice: Lattice): [rows: Rect, columns: Rect] {
  const { x, y, width, height } = gridBox(lattice);
  const margin = pitchOf(lattice) * MARGIN;
  return [
    clipped(
      { x: x + width + margin / 3, y: y - margin, width: width / 2 + 4 * margin, height: height + margin * 1.5 },
      frame,
    ),
    clipped({ x, y: y + height + margin / 3, width, height: height / 2 + 4 * margin }, frame),
  ];
}

/** Where the first slot begins: at the top of the ink, and across where slots of this pitch cut least of it. */
function firstSlot(frame: Frame, band: Rect, pitch: number): { x: number; y: number } | undefined {
  const { data, width } = greyOf(frame);
  const paper = luma(medianColour(frame, band));
  const loads = new Array<number>(band.width).fill(0);
  let top: number | undefined;
  for (let y = band.y; y < band.y + band.height; y++) {
    for (let x = 0; x < band.width; x++) {
      if (Math.abs(data[y * width + band.x + x] - paper) < FAINTEST_INK) continue;
      top ??= y;
      loads[x]++;
    }
  }
  const slots = Array.from({ length: Math.floor(band.width / pitch) }, (_, i) => Math.round(i * pitch));
  const cutAt = (offset: number): number =>
    sum(slots.flatMap((at) => [-2, 0, 2].map((near) => loads[at + offset + near] ?? 0)));
  const [offset] = Array.from({ length: Math.round(pitch) }, (_, i) => i - Math.round(pitch / 2)).sort(
    (a, b) => cutAt(a) - cutAt(b),
  );
  return top === undefined ? undefined : { x: band.x + offset, y: top };
}

/**
 * Clues after the grid may be written a number to a cell, so large that they touch. This is the picture with each
 * number made smaller in its place. Undefined if nothing is written there.
 */
export function spacedOut(frame: Frame, lattice: Lattice): Frame | undefined {
  const pitch = pitchOf(lattice);
  const data = new Uint8Array(frame.data);
  for (const [side, band] of bandsAfter(frame, lattice).entries()) {
    const from = firstSlot(frame, band, pitch);
    if (!from) return undefined;
    const to = side === 0 ? { x: from.x, y: lattice.ys[0] } : { x: lattice.xs[0], y: from.y };
    const paper = medianColour(frame, band);
    const sourceOf = (offset: number): number | undefined => {
      const slot = Math.floor(offset / pitch);
      const within = (offset / pitch - slot - 0.5) / NUMBER_SHARE + 0.5;
      // The outermost pixels may be a neighbour's.
      return slot >= 0 && Math.abs(within - 0.5) < MOST_OFF_MIDDLE ? (slot + within) * pitch : undefined;
    };
    for (let y = band.y; y < band.y + band.height; y++) {
      for (let x = band.x; x < band.x + band.width; x++) {
        const [across, down] = [sourceOf(x + 0.5 - to.x), sourceOf(y + 0.5 - to.y)];
        const isInSlot = across !== undefined && down !== undefined;
        data.set(
          isInSlot ? colourAt(frame, { x: from.x + across, y: from.y + down }) : paper,
          (y * frame.width + x) * 4,
        );
      }
    }
  }
  return { ...frame, data };
}
