import { centreOf, type Eyes, type Frame, linesOn, type TextLine } from "tapwright";
import { contains, distance, findIcons, gridBox, grown } from "tapwright/vision";
import type { Board } from "./board.ts";
import type { ModeSwitch } from "./switch.ts";

const FILL = /^(fill|paint)$/;
const CROSS = /^(cross|cross out|mark x|x mark)$/;
/** By itself, one of these could mean anything. */
const VAGUE_CROSS = /^(mark|empty|blank|flag|x)$/;
/** In the label's heights. */
const KNOB_REACH = 5;
const PAIR_REACH = 16;

function wordsOf({ text }: TextLine): string {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  // An icon before the word may be read as a letter.
  return words.filter((word, i) => word !== "mode" && (word.length > 1 || i === words.length - 1)).join(" ");
}

/** A label on a slider, or one that says "mode", names the mode that is on. A plain button may name the other. */
function namesItsMode(frame: Frame, { text, box }: TextLine): boolean {
  const isKnob = ({ shape, box: icon }: ReturnType<typeof findIcons>[number]): boolean =>
    shape === "square" && icon.height > box.height && distance(centreOf(icon), centreOf(box)) < box.height * KNOB_REACH;
  return /mode\s*:/i.test(text) || findIcons(frame).some(isKnob);
}

/** A switch in words: a button for each mode, or one label that changes. */
export async function readLabelledSwitch(frame: Frame, board: Board, eyes: Eyes): Promise<ModeSwitch | undefined> {
  // A crossed cell reads as an X, by itself or at the end of its row's clue.
  const grid = gridBox(board.lattice);
  const isOnBoard = ({ text, box }: TextLine): boolean =>
    contains(grown(grid, box.width / 2, 0), centreOf(box)) || (/\d/.test(text) && !/[a-z]{3}/i.test(text));
  const lines = (await linesOn(frame, eyes)).filter((line) => !line.dimmed && !isOnBoard(line));
  const saying = (words: RegExp): TextLine | undefined => lines.find((line) => words.test(wordsOf(line)));
  const fill = saying(FILL);
  // An X far from "Fill" closes something.
  const isByFill = ({ box }: TextLine): boolean =>
    !fill || distance(centreOf(box), centreOf(fill.box)) < fill.box.height * PAIR_REACH;
  const vague = lines.find((line) => VAGUE_CROSS.test(wordsOf(line)) && isByFill(line));
  const cross = saying(CROSS) ?? (vague && (fill || /mode\s*:/i.test(vague.text)) ? vague : undefined);
  if (fill && cross) return { mode: undefined, fill: centreOf(fill.box), cross: centreOf(cross.box) };
  const label = fill ?? cross;
  if (!label) return undefined;
  const at = centreOf(label.box);
  // Games start in fill mode, so only a lone "Cross" is in doubt.
  return { mode: fill ? "fill" : "cross", fill: at, cross: at, isDoubtful: !fill && !namesItsMode(frame, label) };
}
