// npm run bench -- [part...]. Each row is ours beside a peer, measured in this run.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { SCRATCH } from "../support/machine.js";

const PARTS = [
  "start",
  "vision",
  "words",
  "play",
  "targets",
  "chore",
  "real-time",
  "phone",
  "water-sort",
  "sudoku",
  "nonogram",
];
const chosen = process.argv.slice(2);
const unknown = chosen.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`There is no part "${unknown}". Choose from ${PARTS.join(", ")}.`);

if (process.env.BENCH_PART) {
  for await (const row of (await import(`./${process.env.BENCH_PART}.js`)).default())
    console.log(`| ${row.join(" | ")} |`);
} else {
  console.log("| measure | Tapwright | beside |\n|---|---|---|");
  // A process for each part, so that its peak memory is its own.
  for (const part of chosen.length ? chosen : PARTS)
    execFileSync(process.execPath, [process.argv[1]], { stdio: "inherit", env: { ...process.env, BENCH_PART: part } });
}
rmSync(SCRATCH, { recursive: true, force: true });
