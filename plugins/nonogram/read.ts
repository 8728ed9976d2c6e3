import type { Eyes, Frame, Report } from "tapwright";
import { required } from "tapwright/vision";
import type { Board } from "./reader/board.ts";
import { ENGLISH } from "./reader/labels.ts";
import { readMenu } from "./reader/menus.ts";
import { readBoard } from "./reader/read-board.ts";
import { readSwitch } from "./reader/switch.ts";
import { boardReport, menuReport } from "./reports.ts";

const NEXT_STEP = "Take a sharper screenshot, with the whole board and its clues uncovered.";

export async function readScreen(frame: Frame, eyes: Eyes): Promise<Report> {
  const reading = readBoard(frame, eyes.digits);
  const board = reading.kind === "found" ? reading.value : undefined;
  if (board && !board.dimmed) return boardReport(board, readSwitch(frame, board));
  const menu = await readMenu(frame, eyes, ENGLISH);
  // A dark board with no pop-up's button over it is only a dark screenshot.
  const isMenu = board ? menu.buttons().length > 0 : reading.kind === "absent" || menu.name !== "unknown";
  return isMenu ? menuReport(menu) : boardReport(required(reading, NEXT_STEP));
}

export function requireBoard(frame: Frame, { digits }: Eyes): Board {
  return required(readBoard(frame, digits), NEXT_STEP);
}
