import { median } from "tapwright/vision";

export const ms = (value) => `${value.toFixed(value < 10 ? 2 : 0)} ms`;

export async function timed(work) {
  const began = performance.now();
  const result = await work();
  return [performance.now() - began, result];
}

/** The median of several runs, after one to warm up. */
export async function typical(work, runs = 9) {
  const times = [];
  for (let run = 0; run <= runs; run++) times.push((await timed(work))[0]);
  return median(times.slice(1));
}
