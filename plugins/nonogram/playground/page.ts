// The playground's script: turns clicks, touches and keys into moves.
import { parseJson } from "../engine/formats/json.ts";
import { generate } from "../engine/generate.ts";
import { BoardView } from "./board.ts";
import { nameOfColour, onColour } from "./colours.ts";
import { CROSS, Game } from "./game.ts";
import type { Setup } from "./markup.ts";
import { cellAt, watchPointers } from "./pointers.ts";
import { savedGames, saveGames, whenSavedElsewhere } from "./saves.ts";
import { Viewport } from "./viewport.ts";

const STEP_MS = 45;
const CELEBRATION_MS = 1500;
const ZOOM_STEP = 1.25;

const find = <T extends HTMLElement>(selector: string): T => document.querySelector(selector) as T;
const table = find<HTMLTableElement>("table");
const endless = find<HTMLInputElement>("#endless");
const viewport = new Viewport(find("#frame"), table);
const { options, puzzle: first, isSeedRandom }: Setup = JSON.parse(find("#setup").textContent ?? "");
const saveKey = JSON.stringify({ options: isSeedRandom ? { ...options, seed: undefined } : options, puzzle: first });
const handsHints = Boolean(options.ambiguous);
const saved = savedGames(saveKey, handsHints);
/** The last is in play. */
const games = saved?.games ?? (first ? [new Game(parseJson(first), handsHints)] : []);
let nextSeed = saved?.nextSeed ?? options.seed;
let game: Game;
let view: BoardView;
let chosen = 2;
let solver: number | undefined;
let nextDeal: number | undefined;
let brush: { mask: number; last: number } | undefined;

function choose(mask: number): void {
  if (mask >= 2 ** game.puzzle.colours.length) return;
  chosen = mask;
  for (const tool of find("#palette").children)
    tool.ariaPressed = String((tool as HTMLButtonElement).value === String(mask));
}

function showPalette({ puzzle }: Game): void {
  const tool = (mask: number, textContent: string, ariaLabel: string): HTMLElement =>
    Object.assign(document.createElement("button"), {
      value: mask,
      textContent,
      ariaLabel,
      title: ariaLabel,
      onclick: () => choose(mask),
    });
  const colours = puzzle.colours.slice(1).map(({ rgb }, i) => {
    const button = tool(2 << i, String(i + 1), nameOfColour(puzzle, i + 1));
    Object.assign(button.style, onColour(rgb));
    return button;
  });
  find("#palette").replaceChildren(...colours, tool(CROSS, "✕", "Cross (x)"));
  choose(2);
}

function open(): void {
  const hadFocus = table.contains(document.activeElement);
  game = games[games.length - 1];
  view = new BoardView(table, game.puzzle);
  brush = undefined;
  find("h1").textContent = game.puzzle.metadata?.title ?? "Nonogram";
  showPalette(game);
  viewport.fit();
  if (hadFocus) view.cells[0].focus();
}

function deal(): void {
  games.push(new Game(generate({ ...options, seed: nextSeed++ }), handsHints));
  open();
  if (games.length > 1 && !endless.checked) game.status = "Undo brings the last puzzle back.";
}

function refresh(): void {
  const isWon = view.show(game) && !brush;
  const won = endless.checked ? "Solved! Here comes another." : "Solved!";
  find("[role=status]").textContent = `${game.remark} ${isWon ? won : game.status}`.trim();
  if (game.hinted) viewport.reveal(view.cells[game.hinted.cell]);
  if (isWon && !endless.checked) setSolving(false);
  if (!brush && solver === undefined) saveGames(saveKey, games, nextSeed);
  if (isWon && endless.checked) nextDeal ??= window.setTimeout(() => act(deal, solver !== undefined), CELEBRATION_MS);
}

function setSolving(on: boolean): void {
  clearInterval(solver);
  const tick = (): void => {
    if (nextDeal) return;
    const hasMore = game.step();
    // In endless play it goes on to the next puzzle.
    if (!hasMore && !(endless.checked && view.show(game))) setSolving(false);
    refresh();
  };
  if (on) game.beginSolving();
  solver = on ? window.setInterval(tick, STEP_MS) : undefined;
  find("#solver").textContent = on ? "Stop" : "Solve";
}

/** Any change stops the solver, and the wait for the next puzzle. */
function act(change: () => unknown, isSolving = false): void {
  clearTimeout(nextDeal);
  nextDeal = undefined;
  change();
  setSolving(isSolving);
  refresh();
}

function undo(): void {
  if (!game.isUntouched || games.length === 1) game.undo();
  else {
    games.pop();
    open();
  }
}

function mark(cell: number, isCross: boolean): number {
  const mask = game.maskAfter(cell, isCross ? CROSS : chosen);
  game.begin();
  game.paint(cell, mask);
  return mask;
}

const BUTTONS: Record<string, () => void> = {
  undo: () => act(undo),
  reset: () => act(() => game.reset()),
  hint: () => act(() => game.hint()),
  deal: () => act(deal),
  solver: () => act(() => undefined, solver === undefined),
  in: () => viewport.zoom(ZOOM_STEP),
  out: () => viewport.zoom(1 / ZOOM_STEP),
};
const SHORTCUTS: Record<string, string> = {
  u: "undo",
  z: "undo",
  r: "reset",
  h: "hint",
  n: "deal",
  p: "solver",
  "+": "in",
  "=": "in",
  "-": "out",
};

const ARROWS: Record<string, [across: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function onKey(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if ((ctrlKey || metaKey || altKey) && key !== "z") return;
  BUTTONS[SHORTCUTS[key]]?.();
  if (/^[1-9x]$/.test(key)) choose(key === "x" ? CROSS : 2 ** Number(key));
  const cell = cellAt(target);
  const step = ARROWS[key];
  if (cell === undefined || !(step || key === " " || key === "Enter")) return;
  event.preventDefault();
  const next = step && view.neighbour(cell, step);
  if (!step) act(() => mark(cell, false));
  next?.focus({ preventScroll: true });
  if (next) viewport.reveal(next);
}

for (const [id, press] of Object.entries(BUTTONS)) find(`#${id}`).addEventListener("click", press);
endless.addEventListener("change", () => act(() => undefined, solver !== undefined));
addEventListener("keydown", onKey);
addEventListener("resize", () => viewport.fit());
whenSavedElsewhere(saveKey, () => {
  const latest = savedGames(saveKey, handsHints);
  if (!latest) return;
  games.splice(0, games.length, ...latest.games);
  nextSeed = latest.nextSeed;
  act(open);
});
watchPointers(find("#frame"), viewport, {
  start: (cell, isCross) =>
    act(() => {
      brush = { mask: mark(cell, isCross), last: cell };
    }),
  moveTo(cell) {
    const { width } = game.puzzle;
    // A quick drag skips cells, so the ones between are painted too.
    while (brush && brush.last !== cell) {
      const across = Math.sign((cell % width) - (brush.last % width));
      const down = Math.sign(Math.floor(cell / width) - Math.floor(brush.last / width));
      brush.last += across + width * down;
      game.paint(brush.last, brush.mask);
    }
    refresh();
  },
  end() {
    brush = undefined;
    refresh();
  },
  cancel() {
    brush = undefined;
    act(() => game.undo());
  },
});

if (games.length) open();
else deal();
refresh();
