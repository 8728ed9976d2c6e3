// Whether something has come over a screen.
import { type Frame, perFrame, sameSize } from "../base/frame.ts";
import { areaOf, centreOf, distance, grown, overlapArea, type Rect } from "../base/geometry.ts";
import { median } from "../base/statistics.ts";
import { changedBounds, changedShare, hasChanged } from "../vision/changes.ts";
import { greyOf, resample } from "../vision/plane.ts";
import { allPanels, ancestryOf, type Panel, panelAt, panelsOf } from "./panels.ts";

const BLOCKS_A_SIDE = 24;
/** A shade darkens this share of a screen's lit blocks, or more, and each by about the same. */
const SHADE = { leastShare: 0.4, lightest: 0.86, spread: 0.1, leastLight: 24 };
/** In heights of the target. A lower one is its row. */
const LOWEST_CARD = 6;
const SAME_PANEL_SHARE = 0.85;
/** In pixels: a card's box may lie within its outline. */
const OUTLINE = 4;

const blocksOf = perFrame((frame) => {
  const whole = { x: 0, y: 0, width: frame.width, height: frame.height };
  return resample(greyOf(frame), whole, BLOCKS_A_SIDE, BLOCKS_A_SIDE).data;
});

/** Whether `now` is the screen of `earlier` with a shade over it, as behind a dialog. */
export function isShadedSince(earlier: Frame, now: Frame): boolean {
  if (!sameSize(earlier, now) || earlier === now) return false;
  const after = blocksOf(now);
  const ratios = [...blocksOf(earlier)].flatMap((light, i) => (light > SHADE.leastLight ? after[i] / light : []));
  const darker = ratios.filter((ratio) => ratio < SHADE.lightest);
  const usual = median(darker);
  const even = darker.filter((ratio) => Math.abs(ratio - usual) < SHADE.spread);
  return even.length > SHADE.leastShare * ratios.length && usual > 0.03;
}

function outermostCard(frame: Frame, box: Rect): Panel | undefined {
  const isCard = ({ kind, box }: Panel): boolean =>
    (kind === "card" || kind === "dialog") && box.width < frame.width - 2;
  return ancestryOf(panelAt(frame, box)).findLast(isCard);
}

function wasThere(earlier: Frame, card: Panel): boolean {
  return allPanels(panelsOf(earlier)).some(
    ({ box }) => overlapArea(box, card.box) > SAME_PANEL_SHARE * Math.max(areaOf(box), areaOf(card.box)),
  );
}

/** Whether a shade has come over the screen, or a card over the `target` with all round it as it was. */
export function isCoveredSince(earlier: Frame, now: Frame, target?: Rect): boolean {
  if (isShadedSince(earlier, now)) return true;
  const card = target && sameSize(earlier, now) ? outermostCard(now, target) : undefined;
  if (!card || !target || card.box.height < LOWEST_CARD * target.height || wasThere(earlier, card)) return false;
  const outlined = grown(card.box, OUTLINE);
  const changedOnCard = changedShare(earlier, now, outlined) * areaOf(outlined);
  const isMostlyOnCard = changedOnCard > 0.8 * changedShare(earlier, now) * areaOf(now);
  if (!isMostlyOnCard) return false;
  // A card that was there all along, under a dialog that has now closed, is unchanged in part.
  const changed = changedBounds(earlier, now, outlined);
  return changed !== undefined && overlapArea(changed, card.box) >= SAME_PANEL_SHARE * areaOf(card.box);
}

/** Whether a find is on a layer that has come over the one where the same thing was first found. */
export function isOnNewLayer(first: { frame: Frame; box: Rect }, now: { frame: Frame; box: Rect }): boolean {
  if (!hasChanged(first.frame, now.frame, "clear") || !sameSize(first.frame, now.frame)) return false;
  if (isShadedSince(first.frame, now.frame)) return true;
  const [card, old] = [outermostCard(now.frame, now.box), outermostCard(first.frame, first.box)];
  if (!card) return false;
  // A card may still have been sliding or growing into place.
  const isSameCard =
    old && (Math.abs(old.box.width - card.box.width) < 4 || distance(centreOf(old.box), centreOf(card.box)) < 4);
  return !wasThere(first.frame, card) && !isSameCard;
}
