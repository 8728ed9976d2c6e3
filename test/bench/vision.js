import { seededRandom } from "tapwright/practice";
import { standardEyes } from "tapwright/testing";
import { crop, greyOf } from "tapwright/vision";
import { correlate, loadOpenCv } from "#core/recognition/templates/opencv";
import { OpenCvMatcher } from "#core/recognition/templates/opencv-matcher";
import { peaksOf } from "#core/recognition/templates/pyramid";
import { startTesseract } from "#core/recognition/text/print-reader";
import { seeClues } from "#plugins/nonogram/reader/clues";
import { readBoard } from "#plugins/nonogram/reader/read-board";
import { box, picture, words } from "../support/pictures.js";
import { readCluesWithTesseract } from "./baseline.js";
import { boardGame, frameOf } from "./play.js";
import { ms, typical } from "./timing.js";

export default async function* () {
  const random = seededRandom(1);
  const shapes = Array.from({ length: 400 }, (_, i) => [
    box(random.int(0, 1900), random.int(0, 1060), 90, 70, `hsl(${random.int(0, 360)} 60% 60%)`, 14),
    words(String(i), random.int(0, 1900), random.int(0, 1060)),
  ]);
  const frame = await picture(shapes.flat(), { width: 1920, height: 1080 });
  const template = crop(frame, { x: 1211, y: 637, width: 96, height: 96 });
  const [{ cv }, matcher] = [await loadOpenCv(), new OpenCvMatcher()];
  const plain = () => peaksOf(correlate(cv, greyOf({ ...frame }), greyOf(template)), 0.9)[0];
  const { matches } = await matcher.match(frame, template);
  const peer = `plain matchTemplate ${ms(await typical(plain))}, ${matches[0].box.x === plain().x && matches[0].box.y === plain().y ? "same hit" : "ANOTHER HIT"}`;
  yield [
    "96 px template at 1080p, first search",
    ms(await typical(() => new OpenCvMatcher().match({ ...frame }, template))),
    peer,
  ];
  yield ["the same, where it last was", ms(await typical(() => matcher.match({ ...frame }, template))), peer];

  const [board, { digits }, tesseract] = [await frameOf(boardGame(1)), standardEyes(), await startTesseract()];
  const { lattice } = readBoard(board, digits).value;
  yield [
    "reading a 15x15 board's clues",
    ms(await typical(() => seeClues(board, lattice, digits), 21)),
    `Tesseract per clue ${ms(await typical(() => readCluesWithTesseract(tesseract, board, lattice), 3))}`,
  ];
  await tesseract.terminate();
}
