import type { Frame, Rect } from "tapwright";
import { median, medianColour, type Plane, quantile, sum } from "tapwright/vision";
import type { Band } from "./bands.ts";

/** In tube widths. */
const RADIUS = { least: 0.24, most: 0.5 };
const DIRECTIONS = Array.from({ length: 16 }, (_, i) => [Math.cos((i * Math.PI) / 8), Math.sin((i * Math.PI) / 8)]);
/** A tube's round foot is half a ring, and a ball's rim is lost where it touches another or gleams. */
const MOST_RIM_MISSING = 0.27;
const FAINTEST_RIM = 14;
/** In pixels. The search grows with its square, and a picture with wider tubes is read at half size. */
const WIDEST_TUBE = 200;
/** In radii. */
const LEAST_RING_STEP = 1.5;
/** Its sampled middle, as shares of the tube's width and of a layer, and how far its band reaches each way. */
const BALL = { sampledWidth: 0.6, sampledHeight: 0.4, reach: 0.45 };

/** How far above a tube's foot each ring of this radius is centred, and how strong it is. */
function ringsIn({ data, width }: Plane<Uint8Array>, tube: Rect, radius: number): { up: number; strength: number }[] {
  const strengthAt = (up: number): number => {
    const edgeAt = ([dx, dy]: number[], reach: number): number =>
      data[
        Math.floor(tube.y + tube.height - up + dy * reach) * width + Math.floor(tube.x + tube.width / 2 + dx * reach)
      ] ?? 0;
    const edges: number[] = [];
    let missing = 0;
    // Nearly every place fails within a few directions.
    for (const way of DIRECTIONS) {
      const edge = Math.max(edgeAt(way, radius - 0.5), edgeAt(way, radius + 0.5));
      if (edge <= FAINTEST_RIM && ++missing > DIRECTIONS.length * MOST_RIM_MISSING + 1) return 0;
      edges.push(edge);
    }
    return quantile(edges, MOST_RIM_MISSING);
  };
  const places = Array.from({ length: Math.floor(tube.height - LEAST_RING_STEP * radius) }, (_, i) => i + radius)
    .map((up) => ({ up, strength: strengthAt(up) }))
    .filter(({ strength }) => strength > FAINTEST_RIM)
    .sort((a, b) => b.strength - a.strength);
  const rings: typeof places = [];
  for (const place of places)
    if (rings.every(({ up }) => Math.abs(up - place.up) > radius * LEAST_RING_STEP)) rings.push(place);
  return rings.sort((a, b) => a.up - b.up);
}

/** A glossy ball has no run of one colour, so it is found by its rim. Each is given as a band a layer high. */
export function ballsIn(frame: Frame, edges: Plane<Uint8Array>, tubes: Rect[]): Band[][] | undefined {
  if (tubes[0].width > WIDEST_TUBE) return undefined;
  const [least, most] = [RADIUS.least, RADIUS.most].map((share) => Math.round(share * tubes[0].width));
  const total = (rings: ReturnType<typeof ringsIn>[]): number => sum(rings.flat().map(({ strength }) => strength));
  const [rings] = Array.from({ length: most - least + 1 }, (_, i) =>
    tubes.map((tube) => ringsIn(edges, tube, least + i)),
  ).sort((a, b) => total(b) - total(a));
  const unit = median(rings.flatMap((own) => own.slice(1).map(({ up }, i) => up - own[i].up)));
  if (!unit) return undefined;
  return rings.map((own, i) =>
    own.map(({ up }) => {
      const { x, y, width, height } = tubes[i];
      const colour = medianColour(frame, {
        x: x + (width * (1 - BALL.sampledWidth)) / 2,
        y: y + height - up - (unit * BALL.sampledHeight) / 2,
        width: width * BALL.sampledWidth,
        height: unit * BALL.sampledHeight,
      });
      const [from, to] = [up - unit * BALL.reach, up + unit * BALL.reach];
      return { from, to, colour, contrast: Number.POSITIVE_INFINITY, isMarked: false };
    }),
  );
}
