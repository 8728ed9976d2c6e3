// What a simple bot does: Tesseract on each clue, and a tap on each cell.
import { greyOf, resample } from "tapwright/vision";
import { asPgm } from "#core/vision/text/tesseract";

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
