// The playground's script: turns clicks, touches and keys into moves.
import { parseJson } from "../engine/formats/json.ts";
import { generate } from "../engine/generate.ts";
import type { Puzzle } from "../engine/puzzle.ts";
import { BoardView } from "./board.ts";
import { Game } from "./game.ts";
import type { Setup } from "./markup.ts";

const STEP_MS = 45;
const CELEBRATION_MS = 1500;

const find = <T extends HTMLElement>(selector: string): T => document.querySelector(selector) as T;
const table = find<HTMLTableElement>("table");
const { options, puzzle: first }: Setup = JSON.parse(find("#setup").textContent ?? "");
let game: Game;
let view: BoardView;
let solver: number | undefined;
let nextDeal: number | undefined;
let brush: { mask: number; last: number } | undefined;

function deal(puzzle: Puzzle = generate({ ...options, seed: options.seed++ })): void {
  clearTimeout(nextDeal);
  nextDeal = brush = undefined;
  game = new Game(puzzle, Boolean(options.ambiguous));
  view = new BoardView(table, puzzle);
  find("h1").textContent = puzzle.metadata?.title ?? "Nonogram";
  view.show(game.grid, game.start);
  find("[role=status]").textContent = "";
}

function refresh(): void {
  const isWon = view.show(game.grid, game.start, game.focus) && !brush;
  find("[role=status]").textContent = isWon ? "Solved! Here comes another." : game.status;
  if (isWon) nextDeal ??= window.setTimeout(() => deal(), CELEBRATION_MS);
}

function setSolving(on: boolean): void {
  clearInterval(solver);
  const tick = (): void => {
    if (nextDeal) return;
    if (!game.step()) setSolving(false);
    refresh();
  };
  solver = on ? window.setInterval(tick, STEP_MS) : undefined;
  find("#solver").textContent = on ? "Stop (p)" : "Solve (p)";
}

function startStroke(cell: number, mask: number = game.maskAfter(cell)): number {
  setSolving(false);
  game.begin();
  game.paint(cell, mask);
  return mask;
}

function cellAt(target: EventTarget | null): number | undefined {
  const index = (target as HTMLElement | null)?.dataset?.cell;
  return index === undefined || nextDeal ? undefined : Number(index);
}

const ACTIONS: Record<string, () => void> = {
  undo: () => game.undo(),
  reset: () => game.reset(),
  hint: () => game.hint(),
  deal: () => deal(),
  solver: () => setSolving(solver === undefined),
};
const SHORTCUTS: Record<string, string> = { u: "undo", z: "undo", r: "reset", h: "hint", n: "deal", p: "solver" };

function act(name: string): void {
  if (name !== "solver") setSolving(false);
  if (nextDeal && name !== "solver") deal();
  else ACTIONS[name]();
  refresh();
}

for (const name of Object.keys(ACTIONS)) find(`#${name}`).addEventListener("click", () => act(name));
table.addEventListener("contextmenu", (event) => event.preventDefault());
table.addEventListener("pointerdown", ({ target, button }) => {
  const cell = cellAt(target);
  if (cell === undefined) return;
  brush = { mask: startStroke(cell, button === 2 ? 1 : undefined), last: cell };
  refresh();
});
addEventListener("pointermove", ({ clientX, clientY }) => {
  const cell = cellAt(document.elementFromPoint(clientX, clientY));
  if (!brush || cell === undefined) return;
  // A quick drag skips cells, so the ones between are painted too.
  for (const { width } = game.puzzle; brush.last !== cell; game.paint(brush.last, brush.mask)) {
    brush.last +=
      Math.sign((cell % width) - (brush.last % width)) +
      width * Math.sign(Math.floor(cell / width) - Math.floor(brush.last / width));
  }
  refresh();
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    if (!brush) return;
    brush = undefined;
    refresh();
  });
}
addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey } = event;
  if (SHORTCUTS[key] && (key === "z" || !(ctrlKey || metaKey))) return act(SHORTCUTS[key]);
  const cell = cellAt(target);
  if (cell === undefined) return;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -game.puzzle.width, ArrowDown: game.puzzle.width }[key];
  if (step) view.cells[cell + step]?.focus();
  else if (key === " " || key === "Enter") startStroke(cell);
  else return;
  event.preventDefault();
  refresh();
});

deal(first ? parseJson(first) : undefined);
