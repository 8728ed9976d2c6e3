// What a simple bot does: Tesseract on each clue, and a tap on each cell.

import { formatGrid, puzzleFromClues, solve } from "tapwright/nonogram";
import { greyOf, resample } from "tapwright/vision";
import { asPgm } from "#core/recognition/text/print-reader";
import { anyBoard } from "#plugins/nonogram/machines/locators";

const PAUSE_MS = 50;

export async function readCluesWithTesseract(worker, frame, { xs, ys }) {
  const depth = Math.min(xs[0], ys[0]);
  const strips = [
    ...ys.slice(1).map((end, i) => ({ x: xs[0] - depth, y: ys[i], width: depth - 3, height: end - ys[i] })),
    ...xs.slice(1).map((end, i) => ({ x: xs[i], y: ys[0] - depth, width: end - xs[i], height: depth - 3 })),
  ];
  await worker.setParameters({ tessedit_pageseg_mode: "6", tessedit_char_whitelist: "0123456789 " });
  for (const strip of strips) {
    const { width, height, data } = resample(
      greyOf(frame),
      strip,
      Math.round(strip.width * 2),
      Math.round(strip.height * 2),
    );
    await worker.recognize(asPgm({ width, height, data: Uint8Array.from(data) }));
  }
}

/** It pays for Tesseract's reading, but is lent our grid and clues, so that a misread cannot cut its run short. */
export async function playSimply({ screen, input, clock }, tesseract) {
  const { frame, lattice, rows, columns } = await screen.waitFor(anyBoard);
  await readCluesWithTesseract(tesseract, frame, lattice);
  const { xs, ys } = lattice;
  for (const [y, row] of formatGrid(solve(puzzleFromClues(rows, columns)).grids[0]).entries()) {
    for (const [x, cell] of [...row].entries()) {
      if (cell !== "#") continue;
      await input.tap({ x: (xs[x] + xs[x + 1]) / 2, y: (ys[y] + ys[y + 1]) / 2 });
      await clock.sleep(PAUSE_MS);
    }
  }
}
