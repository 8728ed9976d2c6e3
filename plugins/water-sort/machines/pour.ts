import { type Bot, centreOf, type Frame, type Locator, locator, type Match, type Rect } from "tapwright";
import { changedShare, colourAt, colourDistance, grown, type Rgb } from "tapwright/vision";
import { HIDDEN, type Level, type Move, poured } from "../engine/level.ts";
import { difference } from "../reader/perception.ts";
import { colourInSlot, type SeenLevel } from "../reader/read-level.ts";

/** A tap that shows no effect in this time was lost. */
const RESPONSE_MS = 1500;
const POUR_MS = 8000;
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

/** Pours one after another, waiting only for the two tubes that the next pour needs. */
export class Pourer {
  /** Tubes whose last pour has not been seen to end. */
  readonly #busy = new Set<number>();
  /** For each tube, the edge that its foot must beat to be in its place. */
  readonly #leastFootEdges: number[];

  constructor(
    private readonly bot: Bot,
    private readonly seen: Match<SeenLevel>,
    private readonly palette: Map<string, Rgb>,
    /** As it will be once the pours so far have ended. */
    public level: Level,
  ) {
    this.#leastFootEdges = seen.boxes.map((box) => Math.min(PLAIN_EDGE, footEdge(seen.frame, box) * 0.4));
  }

  /** False as soon as the screen is not as planned. */
  async pour(move: Move): Promise<boolean> {
    const { screen, input } = this.bot;
    const [from, to] = move;
    const [source, target] = move.map((tube) => this.seen.boxes[tube]);
    const ready = await screen.watchFor(this.#atRest(move), { timeoutMs: POUR_MS });
    if (!ready) return false;
    const stirred = (since: Frame): Locator =>
      locator("the tube to move", (frame) =>
        changedShare(since, frame, grown(source, 0, source.width * 0.1)) > MOVED_SHARE ? {} : undefined,
      );
    await input.perform([{ kind: "tap", at: centreOf(source) }], { frame: ready.frame });
    this.#busy.add(from);
    // Another pour may pass over this tube, so it must also have left its place.
    const lifting = stirred(ready.frame);
    const lifted =
      (await screen.watchFor(lifting, { timeoutMs: RESPONSE_MS })) &&
      (await screen.waitUntilStill({ region: source, stillMs: 40, timeoutMs: POUR_MS }));
    if (!lifted || !(await screen.find(lifting, lifted)) || !(await screen.find(this.#atRest([to]), lifted)))
      return false;
    await input.perform([{ kind: "tap", at: centreOf(target) }], { frame: lifted });
    if (!(await screen.watchFor(stirred(lifted), { timeoutMs: RESPONSE_MS }))) return false;
    this.#busy.add(to);
    this.level = poured(this.level, move);
    return true;
  }

  /** Waits for every pour to show its result. */
  async finish(): Promise<void> {
    await this.bot.screen.watchFor(this.#atRest([...this.#busy]), { timeoutMs: POUR_MS });
  }

  /** These tubes hold what they should, and so do most idle ones, so nothing has shifted or covered the level. */
  #atRest(tubes: number[]): Locator {
    return locator("the tubes to come to rest", (frame) => {
      const idle = [...this.level.tubes.keys()].filter(
        (tube) => !this.#busy.has(tube) && this.level.tubes[tube].length,
      );
      const isSame =
        frame.width === this.seen.frame.width &&
        idle.filter((tube) => this.#shows(frame, tube)).length >= idle.length * 0.6;
      if (!isSame || !tubes.every((tube) => this.#shows(frame, tube))) return undefined;
      for (const tube of tubes) this.#busy.delete(tube);
      return {};
    });
  }

  #shows(frame: Frame, tube: number): boolean {
    const { seen, palette } = this;
    const layers = this.level.tubes[tube];
    const box = seen.boxes[tube];
    // An emptied tube looks the same inside whether or not it is back in its place; its foot does not.
    const isInPlace = footEdge(frame, box) > this.#leastFootEdges[tube];
    return (
      isInPlace &&
      Array.from({ length: seen.capacity }).every((_, layer) => {
        const colour = colourInSlot(frame, seen, tube, layer);
        const looksLike = (name: string): boolean =>
          palette.has(name) && difference(palette.get(name) as Rgb, colour) < LOOKS_ALIKE;
        if (layer >= layers.length) return ![...palette.keys()].some((name) => name !== HIDDEN && looksLike(name));
        return (
          layers[layer] === HIDDEN ||
          looksLike(layers[layer]) ||
          (seen.tubes[tube][layer] === HIDDEN &&
            (layer < layers.length - 1 ? looksLike(HIDDEN) : !palette.has(layers[layer])))
        );
      })
    );
  }
}
