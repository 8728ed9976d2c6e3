import type { GenerateOptions } from "../engine/generate.ts";

export interface Setup {
  /** How new puzzles are dealt. */
  options: GenerateOptions;
  /** The first puzzle, as JSON. */
  puzzle?: string;
}

const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#c5cad6, #454c5e); --bold: light-dark(#30364a, #aab2c6); }
body { margin: 0; padding: 16px; display: grid; justify-items: center; gap: 12px; font: 15px system-ui, sans-serif; background: light-dark(#f3f4f8, #12141a); }
h1 { margin: 0; font-size: 20px; } p { margin: 0; min-height: 1.4em; max-width: 60ch; text-align: center; }
button { padding: 7px 12px; font: inherit; border: 1px solid var(--line); border-radius: 7px; cursor: pointer; }
table { border-collapse: collapse; touch-action: none; user-select: none; font-size: calc(var(--cell) * 0.5); }
th { padding: 2px; font-weight: 600; white-space: nowrap; }
th[scope=row] { text-align: right; } th[scope=col] { vertical-align: bottom; }
th span { display: inline-block; min-width: 1.3em; border-radius: 3px; text-align: center; } th[scope=col] span { display: block; }
th::before { content: "✓"; color: #1a9b4b; visibility: hidden; } th.satisfied::before { visibility: visible; }
th.focus { background: #f5c54266; }
td { width: var(--cell); min-width: var(--cell); height: var(--cell); padding: 0; box-sizing: border-box; text-align: center; line-height: 1; color: #6b7385; background: #fff; border: 1px solid var(--line); cursor: pointer; }
td:nth-of-type(5n + 1) { border-left: 2px solid var(--bold); } td:last-child { border-right: 2px solid var(--bold); }
tr:nth-child(5n + 2) td { border-top: 2px solid var(--bold); } tr:last-child td { border-bottom: 2px solid var(--bold); }
td.given { box-shadow: inset 0 0 0 3px #f5c542; cursor: default; } td:focus-visible { outline: 3px solid #2c7bff; outline-offset: -3px; }`;

export function playgroundPage(setup: Setup): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Nonogram playground</title><link rel="icon" href="data:,"><style>${STYLE}</style>
<h1></h1>
<div><button id="undo">Undo (u)</button> <button id="reset">Reset (r)</button> <button id="hint">Hint (h)</button> <button id="solver">Solve (p)</button> <button id="deal">New (n)</button></div>
<table role="grid" aria-label="Puzzle"></table>
<p role="status"></p>
<p>Click, or use the arrows and Space, to cycle a cell. Drag to paint.</p>
<script type="application/json" id="setup">${JSON.stringify(setup).replaceAll("<", "\\u003c")}</script>
<script type="module" src="/playground/page.js"></script></html>`;
}
