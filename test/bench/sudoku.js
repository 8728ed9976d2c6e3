// TDOKU may name a program that reads a puzzle a line, and solves each with uniqueness checked.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { solve } from "#plugins/sudoku/engine/solve";
import { has, program, shared } from "../support/machine.js";
import { timed, typical } from "./timing.js";

export default async function* () {
  for (const file of has.shared ? readdirSync(shared("puzzles/sudoku")) : []) {
    const lines = readFileSync(shared("puzzles/sudoku", file), "utf8").match(/^[.\d]{81}/gm);
    const puzzles = lines.map((line) => line.replaceAll(".", "0"));
    const rate = (time) => `${Math.round((puzzles.length * 1000) / time).toLocaleString("en")}/s`;
    const peers = [];
    for (const [name, command, ...args] of [
      ["qqwing", program("qqwing"), "--solve", "--count-solutions", "--one-line"],
      ["tdoku", process.env.TDOKU],
    ]) {
      if (command)
        peers.push(
          `${name} ${rate((await timed(() => execFileSync(command, args, { input: `${lines.join("\n")}\n`, maxBuffer: 1e8 })))[0])}`,
        );
    }
    yield [`sudoku, ${file}`, rate(await typical(() => puzzles.map((puzzle) => solve(puzzle)), 5)), peers.join(", ")];
  }
}
