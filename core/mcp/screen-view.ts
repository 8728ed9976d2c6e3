// A screen as a model is shown it: a small picture, and a short list of its elements.
import { BotError } from "../base/errors.ts";
import { type Frame, sameSize } from "../base/frame.ts";
import { grown, type Rect } from "../base/geometry.ts";
import { groupOf } from "../layout/belonging.ts";
import { elementsOf } from "../layout/layout.ts";
import { factsOf, type NodeFacts, treeOf } from "../layout/tree.ts";
import type { Eyes } from "../recognition/eyes.ts";
import { hasChanged } from "../vision/changes.ts";
import { loadSharp } from "../vision/libraries.ts";

type Shown = Omit<NodeFacts, "parent" | "depth"> & { panel?: number };

export interface View {
  width: number;
  height: number;
  elements: Shown[];
  panels: Shown[];
  /** How many more elements there are. */
  leftOut?: number;
}

const LONGEST_SIDE = 1280;
const MOST_ELEMENTS = 250;

export async function smallJpegOf({ width, height, data }: Frame): Promise<Buffer> {
  const sharp = await loadSharp();
  const fit = { width: LONGEST_SIDE, height: LONGEST_SIDE, fit: "inside", withoutEnlargement: true } as const;
  return sharp(data, { raw: { width, height, channels: 4 } })
    .resize(fit)
    .jpeg({ quality: 70 })
    .toBuffer();
}

/** The elements of the latest look. No id is ever used twice, so an old one can never mean another thing. */
export class ElementIds {
  #nextId = 1;
  #latest: { frame: Frame; view: View } | undefined;

  async viewOf(frame: Frame, eyes: Eyes): Promise<View> {
    if (this.#latest?.frame === frame) return this.#latest.view;
    const [, ...nodes] = treeOf(frame, await elementsOf(frame, eyes));
    const first = this.#nextId - 1;
    this.#nextId += nodes.length;
    const shown = (node: (typeof nodes)[number]): Shown => {
      const { id, parent, depth: _, ...facts } = factsOf(node);
      return { id: first + id, ...facts, panel: parent ? first + parent : undefined };
    };
    const all = nodes.filter(({ element }) => element).map(shown);
    // What is on top matters most.
    const kept = new Set([...all.filter(({ covered }) => !covered), ...all].slice(0, MOST_ELEMENTS));
    const view = {
      width: frame.width,
      height: frame.height,
      elements: all.filter((one) => kept.has(one)),
      panels: nodes.filter(({ element }) => !element).map(shown),
      leftOut: all.length - kept.size || undefined,
    };
    this.#latest = { frame, view };
    return view;
  }

  forget(): void {
    this.#latest = undefined;
  }

  /** Where an element is, and a check that a later frame still shows it there, in the same row. */
  find(id: unknown): { frame: Frame; box: Rect; requireFresh(now: Frame): void } {
    const { frame, view } = this.#latest ?? {};
    const element = view?.elements.find((one) => one.id === Number(id));
    const stale = (why: string): BotError =>
      new BotError("stale-element", `Element ${id} ${why}, so nothing was tapped. Look again.`);
    if (!frame || !element) throw stale("is not of the latest look");
    if (element.covered) throw stale("lies under a pop-up");
    const { x, width } = groupOf(frame, element).box;
    const row = { ...grown(element, element.height / 4), x, width };
    const requireFresh = (now: Frame): void => {
      if (!sameSize(frame, now) || hasChanged(frame, now, "large", element) || hasChanged(frame, now, "clear", row))
        throw stale("has changed since the look");
    };
    return { frame, box: element, requireFresh };
  }
}
