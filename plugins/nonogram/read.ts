import { BotError, type Eyes, type Frame, type Report } from "tapwright";
import type { Board } from "./reader/board.ts";
import { ENGLISH } from "./reader/labels.ts";
import { Menu } from "./reader/menus.ts";
import { readBoard } from "./reader/read-board.ts";
import { readSwitch } from "./reader/switch.ts";
import { boardReport, menuReport } from "./reports.ts";

const NEXT_STEP = "Take a sharper screenshot, with the whole board and its clues uncovered.";

export async function readScreen(frame: Frame, { digits, ocr }: Eyes): Promise<Report> {
  const reading = readBoard(frame, digits);
  if (reading.kind === "board" && !reading.board.dimmed)
    return boardReport(reading.board, readSwitch(frame, reading.board));
  const menu = new Menu(frame, await ocr.read(frame), ENGLISH);
  if (reading.kind === "doubtful" && menu.name === "unknown")
    throw new BotError("doubtful", `${reading.reason} ${NEXT_STEP}`);
  // A dark board with no pop-up's button over it is only a dark screenshot.
  if (reading.kind === "board" && !menu.buttons().length) return boardReport(reading.board);
  return menuReport(menu);
}

export function requireBoard(frame: Frame, { digits }: Eyes): Board {
  const reading = readBoard(frame, digits);
  if (reading.kind === "board") return reading.board;
  throw reading.kind === "doubtful"
    ? new BotError("doubtful", `${reading.reason} ${NEXT_STEP}`)
    : new BotError("no-board", `No nonogram shows in the picture. ${NEXT_STEP}`);
}
