// npm run bench -- [part...]. Each row is ours beside a peer, measured in this run.
import { rmSync } from "node:fs";
import { SCRATCH } from "../support/machine.js";

const PARTS = ["vision", "play", "targets", "water-sort", "sudoku", "nonogram"];
const chosen = process.argv.slice(2);
const unknown = chosen.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`There is no part "${unknown}". Choose from ${PARTS.join(", ")}.`);

console.log("| measure | Tapwright | beside |\n|---|---|---|");
for (const part of chosen.length ? chosen : PARTS) {
  for await (const row of (await import(`./${part}.js`)).default()) console.log(`| ${row.join(" | ")} |`);
}
rmSync(SCRATCH, { recursive: true, force: true });
