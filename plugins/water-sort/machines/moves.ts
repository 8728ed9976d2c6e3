import {
  centreOf,
  either,
  type Frame,
  type Locator,
  locator,
  type Match,
  type Move,
  miss,
  type Rect,
  tap,
  together,
} from "tapwright";
import { appearanceOf, changedShare, colourAt, colourDistance, grown, type Rgb, unlikeness } from "tapwright/vision";
import { capacityOf, HIDDEN, type Level, type Move as Pour } from "../engine/level.ts";
import { difference } from "../reader/perception.ts";
import { colourInSlot, type SeenLevel } from "../reader/read-level.ts";

const POUR_MS = 8000;
const CALM_MS = 60;
const LOOKS_ALIKE = 7;
const BLUR_IN_WIDTHS = 0.2;
/** The least that a selection changes: this share of pixels plainly, as by a lift, or the whole faintly, as by a glow. */
const LEAST_CHANGE = { share: 0.02, unlikeness: 5 };
/** A step in colour this large is an outline, not background. */
const PLAIN_EDGE = 70;

/** The sharpest step in colour down through where a tube's foot belongs. */
function footEdge(frame: Frame, box: Rect): number {
  const reach = Math.ceil(box.width / 10);
  const at = (down: number): Rgb => colourAt(frame, { x: centreOf(box).x, y: box.y + box.height + down });
  return Math.max(
    ...Array.from({ length: 1.5 * reach + 1 }, (_, i) => colourDistance(at(i - reach - 1), at(i - reach + 1))),
  );
}

/** The band of the screen that the tubes stand in, with room above them for a pour. */
export function rackArea({ boxes, frame }: Match<SeenLevel>): Rect {
  const top = Math.max(0, Math.min(...boxes.map(({ y, width }) => y - width / 2)));
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height));
  return { x: 0, y: top, width: frame.width, height: bottom - top };
}

/** Above 1 if it shows. */
function changeIn(region: Rect, before: Frame, after: Frame): number {
  if (before === after) return 0;
  return Math.max(
    changedShare(before, after, region) / LEAST_CHANGE.share,
    unlikeness(appearanceOf(before, region), appearanceOf(after, region)) / LEAST_CHANGE.unlikeness,
  );
}

/** A level's tubes as they stand on screen, for making pours and checking them without a whole reading. */
export class TubeLayout {
  /** For each tube, the edge that its foot must beat to be in its place. */
  readonly #leastFootEdges: number[];
  /** The level just before the latest tube was picked up. */
  #rest: { frame: Frame; level: Level; lifted: number; lowerings: number } | undefined;

  constructor(
    private readonly seen: Match<SeenLevel>,
    private readonly palette: Map<string, Rgb>,
    /** False in a game that does not show which tube is held. */
    private readonly showsSelection: boolean,
  ) {
    this.#leastFootEdges = seen.boxes.map((box) => Math.min(PLAIN_EDGE, footEdge(seen.frame, box) * 0.4));
  }

  /** Picks a tube up, once every tube is at rest. A game may ignore a tap during a pour, or take it for another. */
  lifting(level: Level, tube: number, calmMs: number): Move {
    const { boxes } = this.seen;
    return {
      gestures: [tap(centreOf(boxes[tube]))],
      given: this.showing(level),
      givenWithinMs: POUR_MS,
      calmMs,
      region: rackArea(this.seen),
      until: (before) => {
        this.#rest = { frame: before, level, lifted: tube, lowerings: 0 };
        return this.#selected(tube);
      },
      // A tap that was only late would put the tube down again.
      retry: false,
    };
  }

  /** Pours the tube that is held, if it still is once its lifting is over. A hover or a ripple would have passed. */
  pouring(level: Level, [from, to]: Pour): Move {
    const source = this.#around(from);
    const target = locator("the other tube as it was", (frame) =>
      this.#shows(frame, to, level.tubes[to]) ? {} : undefined,
    );
    return {
      gestures: [tap(centreOf(this.seen.boxes[to]))],
      given: together(this.#selected(from), target),
      calmMs: CALM_MS,
      region: source,
      until: (before) =>
        locator("the pour to begin", (frame) => (changeIn(source, before, frame) > 1 ? {} : undefined)),
      retry: false,
    };
  }

  /**
   * For a pour whose first tube may or may not be held. A tap on its other tube makes the pour, or picks that tube up,
   * or does nothing to an empty one. None is illegal, and `heldIn` tells them apart.
   */
  probing(level: Level, [, to]: Pour): Move {
    const region = this.#around(to);
    return {
      gestures: [tap(centreOf(this.seen.boxes[to]))],
      given: this.showing(level),
      calmMs: CALM_MS,
      region,
      until: (before) => {
        this.#rest = { frame: before, level, lifted: to, lowerings: 0 };
        return locator("the tube to answer", (frame) => (changeIn(region, before, frame) > 1 ? {} : undefined));
      },
      retry: false,
    };
  }

  /** No gesture, but a wait for the tubes to show one of these. */
  settling(...levels: Level[]): Move {
    const atRest = either(...levels.map((level) => this.showing(level)));
    return { gestures: [], given: atRest, givenWithinMs: POUR_MS, until: atRest };
  }

  showing(level: Level): Locator {
    return locator("the tubes to come to rest", (frame) =>
      this.isShowing(frame, level) ? {} : miss("they are not as planned"),
    );
  }

  isShowing(frame: Frame, level: Level, except?: number): boolean {
    return (
      frame.width === this.seen.frame.width &&
      level.tubes.every((layers, tube) => tube === except || this.#shows(frame, tube, layers))
    );
  }

  /** The tube that is still selected after a pour that did not happen, and the level as it was before. */
  heldIn(frame: Frame): { tube: number; level: Level } | undefined {
    // After two taps that both showed, the tube is as it was, and was never held.
    if (!this.#rest || this.#rest.lowerings > 1) return undefined;
    const { level, lifted } = this.#rest;
    const changed = [...level.tubes.keys()].filter((tube) => this.#isSelected(frame, tube));
    const tube = changed.length === 1 ? changed[0] : changed.find((other) => other === lifted);
    return tube !== undefined && this.isShowing(frame, level, tube) ? { tube, level } : undefined;
  }

  /** A tap that puts down a tube that is held. */
  lowering(tube: number): Move {
    const onSeen = (): void => {
      if (this.#rest) this.#rest.lowerings++;
    };
    return { gestures: [tap(centreOf(this.seen.boxes[tube]))], region: this.#around(tube), retry: false, onSeen };
  }

  /** With room for a glow beside the tube, and a ball above it. */
  #around(tube: number): Rect {
    const box = this.seen.boxes[tube];
    return grown(box, box.width * 0.08, box.width * 0.3);
  }

  #selected(tube: number): Locator {
    return locator("the tube to be selected", (frame) =>
      !this.showsSelection || this.#isSelected(frame, tube) ? {} : undefined,
    );
  }

  /** It looks otherwise than it did at rest, by more than background or bubbles change the others. */
  #isSelected(frame: Frame, tube: number): boolean {
    const rest = this.#rest;
    if (!rest) return false;
    const changes = this.seen.boxes.map((_, i) => changeIn(this.#around(i), rest.frame, frame));
    return changes[tube] > 1 + 2 * Math.min(...changes.filter((_, i) => i !== tube));
  }

  #shows(frame: Frame, tube: number, layers: readonly string[]): boolean {
    const { seen, palette } = this;
    const blur = Math.floor((seen.boxes[tube].width * BLUR_IN_WIDTHS) / seen.ruler.unit);
    // An emptied tube looks the same inside whether or not it is back in its place; its foot does not, if it has one.
    if (footEdge(frame, seen.boxes[tube]) < this.#leastFootEdges[tube]) return false;
    return Array.from({ length: capacityOf(seen, tube) }).every((_, layer) => {
      // Where a unit is only a few pixels, those at a layer's ends may show its neighbour.
      const nearby = Array.from({ length: 2 * blur + 1 }, (_, i) => layer + i - blur);
      if (nearby.some((other) => other < 0 || layers[other] !== layers[layer])) return true;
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
