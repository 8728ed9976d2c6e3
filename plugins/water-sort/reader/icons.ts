// Two liquids may differ by little but the icon on each layer.
import { type Appearance, type Rgb, sum, toHex, unlikeness } from "tapwright/vision";
import { colourCounts, HIDDEN } from "../engine/level.ts";

export interface Liquids {
  tubes: string[][];
  palette: Map<string, Rgb>;
  /** Only of the liquids that are told apart by them. */
  icons?: Map<string, Appearance>;
}

/** The mean departure from a layer's own colour that shows something drawn on it. */
const FAINTEST_ICON = 6;
const SAME_ICON = 15;

const hasIcon = ({ pattern }: Appearance): boolean => sum([...pattern].map(Math.abs)) > FAINTEST_ICON * pattern.length;

/** Groups of `size` that are each more alike within than with any other. */
function groupsOf<Item extends { look: Appearance }>(items: Item[], size: number): Item[][] | undefined {
  const nearestTo = ({ look }: Item): Item[] =>
    items.toSorted((a, b) => unlikeness(a.look, look) - unlikeness(b.look, look)).slice(0, size);
  const groups: Item[][] = [];
  for (const item of items) {
    const near = nearestTo(item);
    const own = groups.find((group) => group.includes(item));
    if (!own) groups.push(near);
    else if (!near.every((other) => own.includes(other))) return undefined;
  }
  return groups.length * size === items.length ? groups : undefined;
}

/**
 * Splits each colour that fills several tubes by its icons. Undefined if they differ, and do not fall into a group for
 * each tube.
 */
export function splitByIcons(
  { tubes, palette }: Liquids,
  capacity: number,
  lookAt: (tube: number, layer: number) => Appearance,
): Liquids | undefined {
  const split = {
    tubes: tubes.map((tube) => [...tube]),
    palette: new Map(palette),
    icons: new Map<string, Appearance>(),
  };
  for (const [name, count] of colourCounts({ tubes })) {
    if (name === HIDDEN || count <= capacity) continue;
    const layers = tubes.flatMap((own, tube) =>
      own.flatMap((other, layer) => (other === name ? { tube, layer, look: lookAt(tube, layer) } : [])),
    );
    const areAlike = layers.every(({ look }) => unlikeness(look, layers[0].look) < SAME_ICON);
    if (areAlike || layers.filter(({ look }) => hasIcon(look)).length < capacity) continue;
    const groups = groupsOf(layers, capacity);
    if (!groups) return undefined;
    const [red, green, blue] = palette.get(name) as Rgb;
    for (const [i, group] of groups.entries()) {
      // A liquid's name is its colour, so each gets one that differs in its last bit or two.
      const colour: Rgb = [red, green, blue ^ i];
      split.palette.set(toHex(colour), colour);
      split.icons.set(toHex(colour), group[0].look);
      for (const { tube, layer } of group) split.tubes[tube][layer] = toHex(colour);
    }
  }
  return split.icons.size ? split : { tubes, palette };
}
