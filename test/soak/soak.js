// Plays every mode with surprises on and conventions varying, in one process: npm run soak -- [--boards 1000] [--seed 1] [--slow]
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { play } from "tapwright/testing";
import { median, saveImage } from "tapwright/vision";
import nonogram from "#plugins/nonogram/index";
import sudoku from "#plugins/sudoku/index";
import waterSort from "#plugins/water-sort/index";
import { lastingOcr, picture, words } from "../support/pictures.js";

const { values } = parseArgs({
  options: {
    boards: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    slow: { type: "boolean" },
  },
});
const boards = Number(values.boards);
/** Each with the most boards of one run. A lone board, a level and a grid take longer than the app's boards. */
const MODES = [
  ...["daily", "levels", "event", "all"].map((machine) => [nonogram, machine, 25]),
  ...Array.from({ length: 3 }, () => [nonogram, "board", 1]),
  [waterSort, "levels", 2],
  [sudoku, "games", 1],
];
const MEMORY_FROM_BOARD = 100;
const MOST_GROWTH = 1.1;

/** The allocator keeps up to a tenth more after one run than after the next, so several runs' median is compared. */
const RESIDENT_RUNS = 5;

/** In megabytes. Native buffers are freed by finalizers, which run a turn after a collection. */
async function settledMemory() {
  for (let round = 0; round < 3; round++) await sleep(100).then(() => globalThis.gc());
  const { rss, heapUsed, external } = process.memoryUsage();
  return { resident: rss / 2 ** 20, live: (heapUsed + external) / 2 ** 20 };
}

// One OCR service lasts throughout, as in an all-night run.
const { ocr, close: closeOcr } = lastingOcr();
const services = { ocr };
// The text model loads on first need, which would look like a leak if that came late.
await ocr.read(await picture([words("Play 22", 300, 400)], { width: 680, height: 1460 }));
const [sprung, faults, memory] = [{}, [], []];
const overtaken = [];
let won = 0;
for (let seed = Number(values.seed); won < boards; seed++) {
  const [plugin, machine, most] = MODES[seed % MODES.length];
  const game = await plugin.practice({ seed, surprises: true, machine });
  const count = Math.min(
    Math.ceil(boards / 4),
    most,
    (won < MEMORY_FROM_BOARD ? Math.min(boards, MEMORY_FROM_BOARD) : boards) - won,
  );
  const { completed, error, lastFrame } = await play(
    plugin,
    { practice: game },
    { machine, count, services, slow: values.slow },
  );
  overtaken.push(...game.overtaken);
  won += Math.max(1, completed);
  for (const [name, times] of Object.entries(game.sprung)) sprung[name] = (sprung[name] ?? 0) + times;
  const trouble = [
    ...game.blunders,
    // A machine for one board may not restart an app that has hung.
    ...(error && !(machine === "board" && game.sprung.hang) ? [error.message] : []),
    ...(completed > game.score.solved ? ["it counted a board that it did not win"] : []),
  ];
  faults.push(
    ...trouble.map((fault) => `seed ${seed}, ${plugin.name} ${machine} ${JSON.stringify(game.ways)}: ${fault}`),
  );
  if (error && process.env.TAPWRIGHT_FAILURES)
    await saveImage(lastFrame, `${process.env.TAPWRIGHT_FAILURES}/soak-${seed}.png`);
  const used = await settledMemory();
  if (won >= MEMORY_FROM_BOARD) memory.push(used);
  console.log(
    `${won} boards, ${faults.length} faults, ${used.resident.toFixed(0)} MB (seed ${seed}, ${machine}) ${trouble[0] ?? ""}`,
  );
}
await closeOcr();
for (const [kind, runs] of memory.length ? Object.entries({ resident: RESIDENT_RUNS, live: 1 }) : []) {
  const [early, late] = [memory.slice(0, runs), memory.slice(-runs)].map((some) =>
    median(some.map((used) => used[kind])),
  );
  const told = `${kind} memory went from ${early.toFixed(1)} to ${late.toFixed(1)} MB`;
  if (late > early * MOST_GROWTH) faults.push(told);
  else console.log(`After board ${MEMORY_FROM_BOARD}, ${told}.`);
}
console.log(
  `Surprises: ${Object.entries(sprung)
    .map(([name, times]) => `${name} ${times}`)
    .join(", ")}`,
);
if (values.slow) {
  const traps = overtaken.filter((what) => what.startsWith("trap")).length;
  console.log(
    `${overtaken.length} wrong touches were on their way when a surprise appeared, ${traps} of them on traps.`,
  );
}
console.log(faults.join("\n") || "No mistake, no trap tapped, never stuck.");
process.exitCode = faults.length ? 1 : 0;
