// In any style and with any damage, a reading is true, marked unknown or refused, and never another puzzle.
import { anyBoard } from "tapwright/plugins/nonogram";
import { seededRandom } from "tapwright/practice";
import { standardEyes } from "tapwright/testing";
import { describe, expect, test } from "vitest";
import { readGrid } from "#plugins/sudoku/reader/read-grid";
import { readLevel } from "#plugins/water-sort/reader/read-level";
import { DAMAGES, damaged } from "../support/styles/damage.js";
import * as nonogram from "../support/styles/nonogram.js";
import * as sudoku from "../support/styles/sudoku.js";
import * as waterSort from "../support/styles/water-sort.js";

const eyes = standardEyes();
const SEEDS = Number(process.env.STYLE_SEEDS ?? 1);
/** These are to be refused even when nothing is damaged. */
const UNREADABLE = ["wrong entry", "curtains"];

/** Each gives the reading and the truth in one form, with whatever the reading marks unknown left out of both. */
const PUZZLES = {
  nonogram: {
    styles: nonogram.STYLES,
    draw: nonogram.drawNonogram,
    async read(frame, truth) {
      const { rows, columns, cells, why } = await anyBoard.find(frame, eyes);
      if (why) return { why };
      const known = (clues, read) => clues.map((clue, i) => (read[i] === null ? null : clue));
      const seen = truth.cells.map((row, y) =>
        [...row].map((cell, x) => (cells[y]?.[x] === "?" ? "?" : cell)).join(""),
      );
      const wanted = { rows: known(truth.rows, rows), columns: known(truth.columns, columns), cells: seen };
      return {
        got: { rows, columns, cells },
        wanted,
        isWhole: ![...rows, ...columns].includes(null) && !String(cells).includes("?"),
      };
    },
  },
  sudoku: {
    styles: sudoku.STYLES,
    draw: sudoku.drawSudoku,
    read(frame, truth) {
      const { value, reason } = readGrid(frame, eyes.digits);
      return value ? { got: value.givens, wanted: truth.givens, isWhole: true } : { why: reason };
    },
  },
  "water sort": {
    styles: waterSort.STYLES,
    draw: waterSort.drawWaterSort,
    read(frame, truth) {
      const { value, reason } = readLevel(frame);
      const pattern = ({ capacity, tubes }) => {
        const names = [...new Set(tubes.flat())].filter((name) => name !== "?");
        return `${capacity}: ${tubes.map((tube) => tube.map((name) => (name === "?" ? name : names.indexOf(name))).join("") || "-").join(" ")}`;
      };
      return value ? { got: pattern(value), wanted: pattern(truth), isWhole: true } : { why: reason };
    },
  },
};

describe.each(Object.entries(PUZZLES))("%s", (_, { styles, draw, read }) => {
  test.each(styles)("in the style %j", async (style) => {
    const unread = [];
    let damagedButRead = 0;
    for (let seed = 1; seed <= SEEDS; seed++) {
      for (const damage of DAMAGES) {
        const random = seededRandom(seed * 1000 + styles.indexOf(style) * 10 + DAMAGES.indexOf(damage));
        const drawing = draw(random, style);
        const { got, wanted, isWhole, why } = await read(await damaged(drawing, damage, random), drawing.truth);
        expect.soft(got, `seed ${seed}, ${damage}`).toEqual(wanted);
        if (damage !== "none" && !why) damagedButRead++;
        if (damage === "none" && !isWhole) unread.push(`seed ${seed}: ${why ?? JSON.stringify(got)}`);
      }
    }
    if (UNREADABLE.includes(style)) return expect(unread).toHaveLength(SEEDS);
    expect(unread.length, unread.join("\n")).toBeLessThanOrEqual(SEEDS / 4);
    // A reader that refused everything would never be wrong.
    expect(damagedButRead).toBeGreaterThanOrEqual(SEEDS);
  });
});
