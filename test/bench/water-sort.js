import { median, sum } from "tapwright/vision";
import { search } from "#plugins/water-sort/engine/search";
import { solve } from "#plugins/water-sort/engine/solve";
import { randomLevel } from "../support/water-levels.js";
import { ms, timed } from "./timing.js";

async function over(levels, solver) {
  const runs = [];
  for (const level of levels) runs.push(await timed(() => solver(level)));
  const times = runs.map(([time]) => time);
  return {
    results: runs.map(([, result]) => result),
    told: `median ${ms(median(times))}, slowest ${ms(Math.max(...times))}`,
  };
}

export default async function* () {
  const levels = (colours) => Array.from({ length: 100 }, (_, seed) => randomLevel(seed, colours));
  const proven = ({ results }) => results.filter(({ optimal, solvable }) => optimal || solvable === false).length;
  const ours = await over(levels(12), solve);
  const megabytes = (process.resourceUsage().maxRSS / 1024).toFixed(0);
  const plain = await over(levels(12), (level) =>
    search(level, { weights: [1, 1], bound: (tubes) => sum(tubes.map(({ boundaries }) => boundaries)) }),
  );
  yield [
    "water sort, 100 levels of 12 colours",
    `${proven(ours)} proven, ${ours.told}; process peak ${megabytes} MB`,
    `A* counting boundaries: ${plain.told}`,
  ];
  const large = await over(levels(20), solve);
  yield [
    "water sort, 100 levels of 20 colours",
    `${large.results.filter(({ solvable }) => solvable !== undefined).length} answered, ${large.told}`,
    "",
  ];
}
