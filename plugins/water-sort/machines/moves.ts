import { centreOf, type Frame, type Locator, locator, type Match, type Move, miss, type Rect, tap } from "tapwright";
import { changedShare, colourAt, colourDistance, grown, type Rgb } from "tapwright/vision";
import { capacityOf, HIDDEN, type Level, type Move as Pour } from "../engine/level.ts";
import { difference } from "../reader/perception.ts";
import { colourInSlot, type SeenLevel } from "../reader/read-level.ts";

const POUR_MS = 8000;
const LIFT_REST_MS = 40;
const LOOKS_ALIKE = 7;
const MOVED_SHARE = 0.02;
/** A step in colour this large is an outline, not scenery. */
const PLAIN_EDGE = 70;

/** The sharpest step in colour down through where a tube's foot belongs. */
function footEdge(frame: Frame, box: Rect): number {
  const reach = Math.ceil(box.width / 10);
  const at = (down: number): Rgb => colourAt(frame, { x: centreOf(box).x, y: box.y + box.height + down });
  return Math.max(
    ...Array.from({ length: 1.5 * reach + 1 }, (_, i) => colourDistance(at(i - reach - 1), at(i - reach + 1))),
  );
}

/** A level's tubes as they stand on screen, for making pours and checking them without a whole reading. */
export class Rack {
  /** For each tube, the edge that its foot must beat to be in its place. */
  readonly #leastFootEdges: number[];

  constructor(
    private readonly seen: Match<SeenLevel>,
    private readonly palette: Map<string, Rgb>,
  ) {
    this.#leastFootEdges = seen.boxes.map((box) => Math.min(PLAIN_EDGE, footEdge(seen.frame, box) * 0.4));
  }

  /** Picking the tube up, and pouring it. They wait only for the two tubes, while `busy` ones may still be pouring. */
  pouring(level: Level, [from, to]: Pour, busy: number[]): [lift: Move, pour: Move] {
    const [source, target] = [this.seen.boxes[from], this.seen.boxes[to]];
    const region = grown(source, 0, source.width * 0.1);
    const stirred = (before: Frame): Locator =>
      locator("the tube to move", (frame) => (changedShare(before, frame, region) > MOVED_SHARE ? {} : undefined));
    return [
      {
        gestures: [tap(centreOf(source))],
        given: this.#atRest(level, [from, to], busy),
        givenWithinMs: POUR_MS,
        until: stirred,
        region,
        // Another pour may pass over this tube, so it must also stay out of its place.
        restMs: LIFT_REST_MS,
      },
      {
        gestures: [tap(centreOf(target))],
        given: this.#atRest(level, [to], [from, ...busy]),
        until: stirred,
        region,
      },
    ];
  }

  /** No gesture, but a wait for these tubes to show what was poured. */
  settling(level: Level, tubes: number[]): Move {
    const atRest = this.#atRest(level, tubes, tubes);
    return { gestures: [], given: atRest, givenWithinMs: POUR_MS, until: atRest };
  }

  /** These tubes hold what they should, and so do most idle ones, so nothing has shifted or covered the level. */
  #atRest(level: Level, tubes: number[], busy: number[]): Locator {
    const idle = [...level.tubes.keys()].filter((tube) => !busy.includes(tube) && level.tubes[tube].length);
    return locator("the tubes to come to rest", (frame) => {
      const shows = (tube: number): boolean => this.#shows(frame, tube, level.tubes[tube]);
      const isSame = frame.width === this.seen.frame.width && idle.filter(shows).length >= idle.length * 0.6;
      return isSame && tubes.every(shows) ? {} : miss("they are not as planned");
    });
  }

  #shows(frame: Frame, tube: number, layers: readonly string[]): boolean {
    const { seen, palette } = this;
    // An emptied tube looks the same inside whether or not it is back in its place; its foot does not.
    if (footEdge(frame, seen.boxes[tube]) <= this.#leastFootEdges[tube]) return false;
    return Array.from({ length: capacityOf(seen, tube) }).every((_, layer) => {
      const colour = colourInSlot(frame, seen, tube, layer);
      const looksLike = (name: string): boolean =>
        palette.has(name) && difference(palette.get(name) as Rgb, colour) < LOOKS_ALIKE;
      if (layer >= layers.length) return ![...palette.keys()].some((name) => name !== HIDDEN && looksLike(name));
      if (layers[layer] === HIDDEN || looksLike(layers[layer])) return true;
      if (seen.tubes[tube][layer] !== HIDDEN) return false;
      return layer < layers.length - 1 ? looksLike(HIDDEN) : !palette.has(layers[layer]);
    });
  }
}
