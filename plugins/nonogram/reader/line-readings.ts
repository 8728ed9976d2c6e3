import { sum } from "tapwright/vision";
import { digitness, type Glyph } from "./glyphs.ts";
import type { Group } from "./groups.ts";
import { type Print, STRONGEST_DIRT } from "./ink-marks.ts";
import type { Closeness } from "./spacing.ts";

/** One way to read a clue. `cost` is how unlikely it looks: minus the log of its probability. */
export interface LineReading {
  clue: number[];
  /** Of each number, counted from 1. */
  colours: number[];
  cost: number;
}

/** Anything less likely than this is not what was written. */
export const HIGHEST_COST = 7;
const BEAM = 24;
/** An empty line usually shows a 0. */
const COST_OF_NOTHING = 1;

/** What lies well beyond a clue is as likely to be a timer or a heading as more of the clue. */
const COST_OF_DROPPING_DETACHED = 1.5;
/** Times the board's usual gap, plus a share of a cell. */
const WIDE_GAP = { ratio: 1.6, extra: 0.12 };
/** In heights of the usual digit. */
const ODD_HEIGHT = { impossible: 1.8, tall: 1.45, low: 0.68 };
/** The cost of ignoring a glyph grows with its likeness to a digit, up to a limit. */
const IGNORING = { mostIfUnclear: 2.5, weightIfClear: 1.5 };

const isWide = (gap: number, usualGap: number): boolean => gap >= usualGap * WIDE_GAP.ratio + WIDE_GAP.extra;

/** How many groups, from the grid outwards, follow each other at the board's usual spacing. */
export function attachedCount(groups: Group[], usualGap: number): number {
  const detached = groups.findIndex(({ gap, isStray }, i) => i > 0 && (isStray || isWide(gap, usualGap)));
  return detached < 0 ? groups.length : detached;
}

function oddness(glyph: Glyph, print: Print): number {
  const ratio = glyph.box.height / print.height;
  if (ratio > ODD_HEIGHT.impossible) return HIGHEST_COST;
  if (ratio > ODD_HEIGHT.tall) return 4;
  return ratio < ODD_HEIGHT.low ? 2 : 0;
}

/** The cost of taking a group for dirt, a tab's corner or nearby text. A clear digit is never dropped. */
function costToIgnore({ glyphs, gap }: Group, print: Print, usualGap: number): number {
  return sum(
    glyphs.map((glyph) => {
      const isClear = glyph.peak > print.peak * STRONGEST_DIRT && !oddness(glyph, print) && !isWide(gap, usualGap);
      return oddness(glyph, print) === HIGHEST_COST
        ? 0.5
        : 0.5 +
            Math.min(
              isClear ? 20 : IGNORING.mostIfUnclear,
              -Math.log(Math.max(1e-9, 1 - digitness(glyph))) * (isClear ? IGNORING.weightIfClear : 1),
            );
    }),
  );
}

interface Partial extends LineReading {
  /** The glyph read last, while it could still be the start of a two-digit number. */
  open?: Glyph;
}

function extend(
  partials: Partial[],
  glyph: Glyph,
  colour: number,
  print: Print,
  closeness: (open: Glyph) => number,
): Partial[] {
  return partials.flatMap(({ clue, colours, cost, open }) => {
    const odds = open && colours.at(-1) === colour ? closeness(open) : Number.NEGATIVE_INFINITY;
    return glyph.candidates.slice(0, 3).flatMap(({ digit, probability }) => {
      const read = cost - Math.log(probability) + oddness(glyph, print);
      const alone = {
        clue: [...clue, digit],
        colours: [...colours, colour],
        cost: read + Math.max(0, odds),
        open: digit > 0 ? glyph : undefined,
      };
      return open
        ? [alone, { clue: clue.with(-1, clue[clue.length - 1] * 10 + digit), colours, cost: read + Math.max(0, -odds) }]
        : [alone];
    });
  });
}

/** The readings of one clue that fit a line of `length` cells, likeliest first. `closeness` is given for rows. */
export function lineReadings(
  groups: Group[],
  length: number,
  print: Print,
  usualGap: number,
  colourOf: (glyph: Glyph) => number,
  closeness?: Closeness,
): LineReading[] {
  // Only blocks of one colour need a gap.
  const fits = ({ clue, colours }: Partial): boolean =>
    sum(clue) + colours.filter((colour, i) => colour === colours[i - 1]).length <= length &&
    (clue.length < 2 || !clue.includes(0));
  const pruned = (partials: Partial[]): Partial[] =>
    partials
      .filter((partial) => partial.cost < 2 * HIGHEST_COST && fits(partial))
      .sort((a, b) => a.cost - b.cost)
      .slice(0, BEAM);
  let partials: Partial[] = [{ clue: [], colours: [], cost: 0 }];
  const lastAttached = groups[attachedCount(groups, usualGap) - 1];
  for (const group of groups.toReversed()) {
    if (group === lastAttached && group !== groups.at(-1))
      partials.push({ clue: [], colours: [], cost: COST_OF_DROPPING_DETACHED });
    let read = partials;
    for (const [i, glyph] of group.glyphs.entries()) {
      // In a column, digits side by side are one number and those above one another are not.
      if (!closeness && i > 0) read = read.filter(({ open }) => open);
      read = pruned(
        extend(
          read,
          glyph,
          colourOf(glyph),
          print,
          (open) => closeness?.(open, glyph) ?? (i ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY),
        ),
      );
    }
    const ignoring = costToIgnore(group, print, usualGap);
    partials = pruned([
      ...read,
      ...partials.map(({ clue, colours, cost }) => ({ clue, colours, cost: cost + ignoring })),
    ]);
  }
  const readings = new Map<string, LineReading>();
  for (const partial of partials) {
    const clue = partial.clue.filter((number) => number > 0);
    const colours = clue.length ? partial.colours : [];
    const key = `${clue} ${colours}`;
    if (!readings.has(key))
      readings.set(key, { clue, colours, cost: partial.cost + (partial.clue.length ? 0 : COST_OF_NOTHING) });
  }
  return [...readings.values()].sort((a, b) => a.cost - b.cost);
}
