// The playground's table, in the browser.
import { brokenLines, colourOf, isSettled } from "../engine/grid.ts";
import type { Clue, Puzzle } from "../engine/puzzle.ts";
import { nameOfColour, onColour } from "./colours.ts";
import type { Game } from "./game.ts";

export class BoardView {
  readonly cells: HTMLElement[] = [];
  /** Rows first. */
  readonly #headers: HTMLElement[] = [];

  constructor(
    table: HTMLTableElement,
    private readonly puzzle: Puzzle,
  ) {
    const { width, rows, columns } = puzzle;
    const [{ rgb: paper }] = puzzle.colours;
    table.style.setProperty("--paper", paper);
    table.style.setProperty("--cross", `${onColour(paper).color}9`);
    table.replaceChildren();
    const columnHeaders = columns.map((clue) => this.#header(clue, "col"));
    table.insertRow().append(Object.assign(document.createElement("td"), { className: "corner" }), ...columnHeaders);
    rows.forEach((clue, y) => {
      const row = table.insertRow();
      this.#headers.push(row.appendChild(this.#header(clue, "row")));
      for (let x = 0; x < width; x++) {
        const cell = Object.assign(row.insertCell(), { tabIndex: x + y ? -1 : 0 });
        cell.dataset.cell = String(y * width + x);
        cell.onfocus = () => this.#makeTabStop(cell);
        this.cells.push(cell);
      }
    });
    this.#headers.push(...columnHeaders);
  }

  /** Returns whether every clue is satisfied. */
  show({ grid, start: locked, focus, hinted }: Game): boolean {
    const { colours, width } = this.puzzle;
    grid.cells.forEach((mask, i) => {
      const colour = isSettled(mask) ? colourOf(mask) : -1;
      const name = this.#nameOf(colour);
      const cell = this.cells[i];
      cell.classList.toggle("given", isSettled(locked.cells[i]));
      cell.classList.toggle("hinted", i === hinted?.cell);
      if (i === hinted?.cell) cell.style.setProperty("--hint", colours[colourOf(hinted.mask)].rgb);
      if (cell.dataset.state === name) return;
      cell.dataset.state = name;
      cell.ariaLabel = `Row ${Math.floor(i / width) + 1}, column ${(i % width) + 1}: ${name}`;
      cell.textContent = colour === 0 ? "✕" : "";
      cell.style.background = colour > 0 ? colours[colour].rgb : "";
    });
    const broken = new Set(brokenLines(this.puzzle, grid));
    this.#headers.forEach((header, line) => {
      header.classList.toggle("satisfied", !broken.has(line));
      header.classList.toggle("focus", line === focus && broken.size > 0);
    });
    return broken.size === 0;
  }

  /** Undefined beyond the board's edge. */
  neighbour(cell: number, [across, down]: [number, number]): HTMLElement | undefined {
    const { width } = this.puzzle;
    const x = (cell % width) + across;
    return x >= 0 && x < width ? this.cells[cell + across + down * width] : undefined;
  }

  #nameOf(colour: number): string {
    if (colour < 0) return "blank";
    return colour === 0 ? "crossed" : nameOfColour(this.puzzle, colour);
  }

  /** The board is one stop for Tab, at the cell that last had the focus. */
  #makeTabStop(cell: HTMLElement): void {
    for (const other of this.cells) if (other.tabIndex === 0) other.tabIndex = -1;
    cell.tabIndex = 0;
  }

  #header(clue: Clue | null, scope: "row" | "col"): HTMLElement {
    const header = Object.assign(document.createElement("th"), { scope });
    for (const { length, colour } of clue?.length ? clue : [{ length: clue ? 0 : "?", colour: 0 }]) {
      const number = header.appendChild(Object.assign(document.createElement("span"), { textContent: String(length) }));
      const { rgb } = this.puzzle.colours[colour];
      if (colour && this.puzzle.colours.length > 2) Object.assign(number.style, onColour(rgb));
    }
    return header;
  }
}
