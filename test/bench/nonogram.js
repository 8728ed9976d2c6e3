// PBNSOLVE names the peer's program. Without it, its times are the rough ones in expected.tsv.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { brokenLines, generate, parsePuzzle, solve } from "tapwright/nonogram";
import { sum } from "tapwright/vision";
import { BOT } from "../support/cli.js";
import { has, shared } from "../support/machine.js";
import { ms, timed, typical } from "./timing.js";

async function race([file, verdict, recorded], timeoutMs) {
  const path = shared("puzzles/nonogram", file);
  const puzzle = parsePuzzle(readFileSync(path, "utf8"), file);
  const [time, { solutions, grids }] = await timed(() => solve(puzzle, { timeoutMs }));
  const disagrees = ![verdict, solutions].includes("unknown") && verdict !== String(solutions);
  if (disagrees || grids.some((grid) => brokenLines(puzzle, grid).length))
    throw new Error(`${file} was solved wrongly.`);
  const [peerTime, peer] = process.env.PBNSOLVE
    ? await timed(() => spawnSync(process.env.PBNSOLVE, ["-b", "-u", path], { timeout: timeoutMs }))
    : [Number(recorded), { status: 0 }];
  return {
    ours: solutions === "unknown" ? undefined : time,
    theirs: peer.status === 0 && peerTime < timeoutMs ? peerTime : undefined,
  };
}

export default async function* () {
  const board = generate({ width: 20, height: 20, fill: 0.65, seed: 1 });
  yield ["nonogram, a 20x20 board, warm", ms(await typical(() => solve(board), 2000)), "aim 1 ms"];
  if (!has.shared) return;
  yield [
    "bot solve nonogram, whole process",
    ms(
      await typical(() =>
        execFileSync(process.execPath, [BOT, "solve", "nonogram", shared("puzzles/nonogram/formats/gnome.non")], {
          env: {},
        }),
      ),
    ),
    "aim 150 ms",
  ];
  const rows = readFileSync(shared("puzzles/nonogram/expected.tsv"), "utf8")
    .trim()
    .split("\n")
    .map((row) => row.split("\t"));
  const peer = process.env.PBNSOLVE ? "pbnsolve" : "pbnsolve (recorded)";
  for (const [set, seconds] of [
    ["survey", 30],
    ["tournament", 5],
  ]) {
    const results = [];
    for (const row of rows.filter(([file]) => file.startsWith(set))) results.push(await race(row, seconds * 1000));
    const finished = (side) => results.filter((result) => result[side] !== undefined).length;
    const slow = results.filter(({ theirs }) => theirs > 100);
    const ratio = Math.exp(sum(slow.map(({ ours = seconds * 1000, theirs }) => Math.log(ours / theirs))) / slow.length);
    const missed = results.filter(({ ours, theirs }) => ours === undefined && theirs !== undefined).length;
    const told = `${finished("ours")} finished, missing ${missed} of the peer's; ${ratio.toFixed(2)} of its time where it needs over 0.1 s; process peak ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB`;
    yield [
      `nonogram ${set}, ${results.length} puzzles, ${seconds} s each`,
      told,
      `${peer} ${finished("theirs")} finished`,
    ];
  }
}
