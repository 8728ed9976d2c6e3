import { createRequire } from "node:module";
import type { Plane } from "../../vision/plane.ts";

export type OpenCv = typeof import("@techstark/opencv-js");

let loading: Promise<{ cv: OpenCv }> | undefined;

/** Wrapped, because the module is a thenable that resolves to itself for ever. */
export function loadOpenCv(): Promise<{ cv: OpenCv }> {
  loading ??= new Promise((resolve) => {
    const library = createRequire(import.meta.url)("@techstark/opencv-js");
    library.then((cv: OpenCv) => resolve({ cv }));
  });
  return loading;
}

/** The normalised correlation of a template at each position in an image. */
export function correlate(cv: OpenCv, image: Plane, template: Plane, mask?: Plane): Plane<Float32Array> {
  const matrix = ({ width, height, data }: Plane): InstanceType<OpenCv["Mat"]> => {
    const result = new cv.Mat(height, width, cv.CV_8UC1);
    result.data.set(data);
    return result;
  };
  const held = [matrix(image), matrix(template), new cv.Mat(), mask ? matrix(mask) : new cv.Mat()];
  try {
    const scores = held[2];
    cv.matchTemplate(held[0], held[1], scores, cv.TM_CCOEFF_NORMED, held[3]);
    const data = scores.data32F.slice();
    // A flat patch under a mask divides by zero.
    for (let i = 0; i < data.length; i++) if (!(data[i] <= 1.001)) data[i] = 0;
    return { width: scores.cols, height: scores.rows, data };
  } finally {
    for (const one of held) one.delete();
  }
}
