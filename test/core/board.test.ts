// The board kit: a board's life cycle, repair by the rules, and a game that is only its rules.
import fc from "fast-check";
import { cellGrid, gridGame, isMiss, machine, puzzleLoop, tap, text } from "tapwright";
import { play, standardEyes } from "tapwright/testing";
import { cellsOf, crop, gridBox, repairsOf, saveImage } from "tapwright/vision";
import { afterAll, describe, expect, test } from "vitest";
import { advance } from "#core/board/phase";
import { folderWith } from "../support/machine.js";
import { box, button, lastingOcr, picture, sceneOf, words } from "../support/pictures.js";

const { ocr, close } = lastingOcr();
afterAll(close);

describe("a board's life cycle", () => {
  const resultsOf = (signs) => {
    let phase = "waiting";
    return signs.flatMap((sign) => {
      const next = advance(phase, sign);
      phase = next.phase;
      return next.result ?? [];
    });
  };
  const finishing = ["began", "moved", "sent the last move"];

  test.each([
    [["solved board"], []],
    [["began", "solved board"], []],
    [["began", "won screen"], []],
    [["began", "moved", "solved board"], ["won"]],
    [["began", "moved", "won screen"], ["won"]],
    [["began", "moved", "winning heading"], []],
    [["began", "moved", "board gone"], []],
    [[...finishing, "board gone"], ["won"]],
    [[...finishing, "still unsolved", "another board"], []],
    [[...finishing, "menu"], []],
    [[...finishing, "saw the last move land", "menu"], ["won"]],
    [[...finishing, "solved board", "won screen", "another board"], ["won"]],
    [["began", "lost screen"], []],
    [[...finishing, "lost screen", "lost screen", "another board"], ["lost"]],
  ])("%j counts %j", (signs, results) => {
    expect(resultsOf(signs)).toEqual(results);
  });
});

test("repair gives the likeliest readings that obey the rules, as trying every one does", () => {
  const part = fc.uniqueArray(fc.integer({ min: 0, max: 6 }), { minLength: 1, maxLength: 3 });
  const costOf = (choice) => choice.reduce((total, { cost }) => total + cost, 0);
  const property = fc.property(fc.array(part, { minLength: 1, maxLength: 5 }), fc.nat(3), (costs, rest) => {
    const parts = costs.map((own) => own.map((cost, value) => ({ cost: cost - Math.min(...own), value })));
    const obeys = (choice) => choice.reduce((total, { value }) => total + value, 0) % 4 === rest;
    const all = parts.reduce((choices, own) => choices.flatMap((choice) => own.map((one) => [...choice, one])), [[]]);
    const [best, second] = all
      .filter(obeys)
      .map(costOf)
      .sort((a, b) => a - b);
    const expected = best <= 5 ? [best, ...(second <= best + 2 ? [second] : [])] : [];
    const prove = (choice) => (obeys(choice) ? costOf(choice) : undefined);
    expect(repairsOf(parts, prove, { budget: 5, lead: 2, mostTries: 1000 })).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

const [OFF, ON] = ["#d8d8d8", "#f0b429"];
const placeOf = (cell) => ({ x: 100 + (cell % 4) * 100, y: 200 + (cell >> 2) * 100 });
const tiles = (draw) => [
  box(96, 196, 408, 408, "#333333"),
  ...Array.from({ length: 16 }, (_, cell) => draw(cell, placeOf(cell))).flat(),
];
const tile = ({ x, y }, colour) => box(x + 4, y + 4, 92, 92, colour);

describe("a grid's cells are named", () => {
  const named = async (options, frame) => {
    const board = await cellGrid(options).find(frame, standardEyes());
    return isMiss(board) ? board.why : board.cells.join(" ");
  };
  const marked = (cell, at) => [tile(at, OFF), ...(cell % 5 ? [] : [box(at.x + 25, at.y + 40, 50, 20, "#202020")])];
  const DIAGONAL = (on, off) => Array.from({ length: 16 }, (_, cell) => (cell % 5 ? off : on)).join(" ");

  test("by their numbers", async () => {
    const frame = await picture(tiles((cell, at) => [tile(at, OFF), words(String(cell || ""), at.x + 50, at.y + 50)]));
    expect(await named({ numbers: true }, frame)).toBe(" 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15");
  });

  test("by example pictures, at another size", async () => {
    const [path, frame] = [folderWith(), await picture(tiles(marked))];
    await saveImage(crop(frame, { ...placeOf(0), width: 100, height: 100 }), path("bar.png"));
    await saveImage(crop(frame, { ...placeOf(1), width: 100, height: 100 }), path("plain.png"));
    const smaller = await picture(tiles(marked), { scale: 0.6 });
    expect(await named({ tiles: { "-": path("bar.png"), ".": path("plain.png") } }, smaller)).toBe(DIAGONAL("-", "."));
  });

  test("by which look alike", async () => {
    expect(await named({}, await picture(tiles(marked)))).toBe(DIAGONAL("a", "b"));
  });

  test("not at all, if one is like no tile", async () => {
    const frame = await picture(tiles((cell, at) => tile(at, cell === 6 ? "#3050d0" : OFF)));
    expect(await named({ tiles: { off: OFF } }, frame)).toContain("row 2, column 3 is like no tile");
  });
});

describe("a game of lamps", () => {
  /** A tap turns a lamp off. The first `traps` games are lost at their second tap. */
  function lamps(traps = 0) {
    const dealt = () => new Set([1, 6, 12]);
    const state = { lit: dealt(), isLost: false, traps };
    return {
      score: { solved: 0, mistakes: 0 },
      draw: () =>
        sceneOf(
          state.isLost
            ? button("Try again", 300, 400, { width: 200 })
            : tiles((cell, at) => tile(at, state.lit.has(cell) ? ON : OFF)),
        ),
      take({ kind, at }) {
        if (kind !== "up") return;
        if (state.isLost) return Object.assign(state, { isLost: false, lit: dealt() });
        state.lit.delete(Math.floor(at.y / 100 - 2) * 4 + Math.floor(at.x / 100 - 1));
        state.isLost = state.lit.size === 1 && state.traps-- > 0;
      },
    };
  }
  const RULES = {
    tiles: { off: OFF, on: ON },
    isSolved: ({ cells }) => !cells.includes("on"),
    plan: ({ cells }) => cells.flatMap((name, cell) => (name === "on" ? { tap: cell } : [])),
    lost: text("Try again"),
  };
  const played = (action, game) => play(action, { practice: game }, { services: { ocr } });
  const losses = ({ events }) => events.filter(({ type }) => type === "lost");

  test("is won by its rules alone", async () => {
    const { completed, gestures } = await played(gridGame("lamps", RULES), lamps());
    expect([completed, gestures.length]).toEqual([1, 3]);
  });

  test("that is lost ends the run, and counts no win", async () => {
    const run = await played(gridGame("lamps", RULES), lamps(1));
    expect([run.error?.code, run.completed, losses(run).length]).toEqual(["lost", 0, 1]);
  });

  test("is played again after each loss, where it has a button for that", async () => {
    const run = await played(gridGame("lamps", { ...RULES, again: RULES.lost }), lamps(2));
    expect([run.error, run.completed, losses(run).length]).toEqual([undefined, 1, 2]);
  });

  test("is won by a puzzle loop whose moves do not say what they show", async () => {
    const loop = puzzleLoop({
      board: cellGrid(RULES),
      areaOf: ({ lattice }) => gridBox(lattice),
      summaryOf: ({ cells }) => cells,
      isSolved: RULES.isSolved,
      begin: () => ({
        continuesIn: () => true,
        nextTurn: (_, { cells, lattice }) => {
          const { x, y } = cellsOf(lattice)[cells.indexOf("on")];
          return { moves: [{ gestures: [tap({ x: x + 50, y: y + 50 })] }] };
        },
      }),
    });
    const { error, completed } = await played(machine("lamps", loop.oneBoard("board", text("Won"))), lamps());
    expect([error, completed]).toEqual([undefined, 1]);
  });
});
