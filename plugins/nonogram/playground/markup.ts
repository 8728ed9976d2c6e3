import type { GenerateOptions } from "../engine/generate.ts";

export interface Setup {
  /** How new puzzles are dealt. */
  options: GenerateOptions;
  /** The first puzzle, as JSON. */
  puzzle?: string;
  /** Nobody chose the seed, so a restart with another is still the same game. */
  isSeedRandom?: true;
}

// Cells have the puzzle's own background in both themes, so their lines are the same in both.
const STYLE = `
:root { color-scheme: light dark; --page: light-dark(#f3f4f8, #12141a); --line: #c5cad6; --bold: #30364a; }
body { box-sizing: border-box; height: 100dvh; margin: 0; padding: 8px; display: flex; flex-direction: column; align-items: center; gap: 8px; font: 15px system-ui, sans-serif; background: var(--page); }
h1 { margin: 0; font-size: 18px; }
p { margin: 0; text-align: center; font-size: 13px; }
[role=status] { min-height: 1lh; font-size: 15px; }
@media (max-width: 800px) { [role=status] { min-height: 2lh; } }
.row { display: flex; flex-wrap: wrap; justify-content: center; align-items: center; gap: 6px; }
.toolbar { column-gap: 24px; }
@media (min-width: 480px) { [data-key]::after { content: " (" attr(data-key) ")"; } }
button { min-width: 36px; padding: 7px 9px; font: inherit; font-size: 14px; border: 1px solid light-dark(#c5cad6, #6b7385); border-radius: 7px; cursor: pointer; }
[aria-pressed=true] { box-shadow: 0 0 0 2px var(--page), 0 0 0 4px #2c7bff; }
#palette { display: contents; }
#frame { flex: 1; min-height: 120px; width: 100%; overflow: auto; touch-action: none; user-select: none; }
table { margin: auto; border-spacing: 0; font-size: max(11px, calc(var(--cell) * 0.5)); line-height: 1.15; }
th, td.corner { position: sticky; z-index: 1; padding: 0 2px; font-weight: 600; white-space: nowrap; background: var(--page); }
th[scope=row] { left: 0; text-align: right; }
th[scope=col] { top: 0; padding: 2px 0; vertical-align: bottom; }
th span { display: inline-block; min-width: 1em; padding: 0 0.1em; border-radius: 3px; text-align: center; }
th span[style] { box-shadow: inset 0 0 0 1px light-dark(transparent, #ffffff40); }
th[scope=col] span { display: block; padding: 0; letter-spacing: -0.06em; }
th::before { content: "✓"; color: #1a9b4b; visibility: hidden; }
th.satisfied::before { visibility: visible; }
th.focus { background: light-dark(#f7e2a4, #6b5714); }
td.corner { top: 0; left: 0; z-index: 2; }
.tall-clues :is(th[scope=col], td.corner) { top: auto; }
.wide-clues :is(th[scope=row], td.corner) { left: auto; }
td[data-cell] { width: var(--cell); min-width: var(--cell); height: var(--cell); padding: 0; box-sizing: border-box; text-align: center; line-height: 1; color: var(--cross); background: var(--paper); border: solid var(--line); border-width: 1px 0 0 1px; cursor: pointer; }
td[data-cell]:nth-of-type(5n + 1) { border-left: 2px solid var(--bold); }
td[data-cell]:last-child { border-right: 2px solid var(--bold); }
tr:nth-child(5n + 2) td[data-cell] { border-top: 2px solid var(--bold); }
tr:last-child td[data-cell] { border-bottom: 2px solid var(--bold); }
td.given { box-shadow: inset 0 0 0 0.18em #a9b0c0; cursor: default; }
td.hinted { position: relative; outline: 3px solid #f5a800; outline-offset: -1px; box-shadow: inset 0 0 0 0.25em var(--paper), inset 0 0 0 50px var(--hint); }
td:focus-visible { outline: 3px solid #2c7bff; outline-offset: -3px; }`;

export function playgroundPage(setup: Setup): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Nonogram playground</title><link rel="icon" href="data:,"><style>${STYLE}</style>
<h1></h1>
<div class="row toolbar">
<div class="row"><button id="undo" data-key="u">Undo</button> <button id="reset" data-key="r">Reset</button> <button id="hint" data-key="h">Hint</button> <button id="solver" data-key="p">Solve</button> <button id="deal" data-key="n">New</button></div>
<div class="row"><span id="palette"></span> <button id="out" aria-label="Zoom out">−</button> <button id="in" aria-label="Zoom in">+</button> <label><input id="endless" type="checkbox"> Endless</label></div>
</div>
<div id="frame"><table role="grid" aria-label="Puzzle"></table></div>
<p role="status"></p>
<p>Click, drag, or use the arrows and Space. One finger pans a large board, and two zoom.</p>
<script type="application/json" id="setup">${JSON.stringify(setup).replaceAll("<", "\\u003c")}</script>
<script type="module" src="/playground/page.js"></script></html>`;
}
