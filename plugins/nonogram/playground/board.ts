// The playground's table, in the browser.
import { brokenLines, colourOf, isSettled } from "../engine/grid.ts";
import type { Clue, Grid, Puzzle } from "../engine/puzzle.ts";

export class BoardView {
  readonly cells: HTMLElement[] = [];
  /** Rows first. */
  readonly #headers: HTMLElement[] = [];

  constructor(
    table: HTMLTableElement,
    private readonly puzzle: Puzzle,
  ) {
    const { width, height, rows, columns } = puzzle;
    table.replaceChildren();
    table.style.setProperty(
      "--cell",
      `${Math.max(14, Math.min(40, Math.floor(Math.min(innerWidth / (width * 1.5), (innerHeight - 170) / (height * 1.4)))))}px`,
    );
    const columnHeaders = columns.map((clue) => this.#header(clue, "col"));
    table.insertRow().append(document.createElement("td"), ...columnHeaders);
    table.rows[0].cells[0].style.cssText = "visibility: hidden; border: 0";
    rows.forEach((clue, y) => {
      const row = table.insertRow();
      this.#headers.push(row.appendChild(this.#header(clue, "row")));
      for (let x = 0; x < width; x++) {
        const cell = Object.assign(row.insertCell(), { tabIndex: x + y ? -1 : 0 });
        cell.dataset.cell = String(y * width + x);
        this.cells.push(cell);
      }
    });
    this.#headers.push(...columnHeaders);
  }

  /** Returns whether every clue is satisfied. */
  show(grid: Grid, locked: Grid, focus?: number): boolean {
    const { colours, width } = this.puzzle;
    grid.cells.forEach((mask, i) => {
      const colour = isSettled(mask) ? colourOf(mask) : -1;
      const name = colour < 0 ? "blank" : colour === 0 ? "crossed" : (colours[colour].name ?? `colour ${colour}`);
      const cell = this.cells[i];
      cell.classList.toggle("given", isSettled(locked.cells[i]));
      if (cell.dataset.state === name) return;
      cell.dataset.state = name;
      cell.ariaLabel = `Row ${Math.floor(i / width) + 1}, column ${(i % width) + 1}: ${name}`;
      cell.textContent = colour === 0 ? "✕" : "";
      cell.style.background = colour > 0 ? colours[colour].rgb : "";
    });
    const broken = new Set(brokenLines(this.puzzle, grid));
    this.#headers.forEach((header, line) => {
      header.classList.toggle("satisfied", !broken.has(line));
      header.classList.toggle("focus", line === focus);
    });
    return broken.size === 0;
  }

  #header(clue: Clue | null, scope: "row" | "col"): HTMLElement {
    const header = Object.assign(document.createElement("th"), { scope });
    for (const { length, colour } of clue?.length ? clue : [{ length: clue ? 0 : "?", colour: 0 }]) {
      const number = header.appendChild(Object.assign(document.createElement("span"), { textContent: String(length) }));
      const { rgb } = this.puzzle.colours[colour];
      if (colour && this.puzzle.colours.length > 2)
        Object.assign(number.style, {
          background: rgb,
          color: Number.parseInt(rgb.slice(3, 5), 16) > 150 ? "#000" : "#fff",
        });
    }
    return header;
  }
}
