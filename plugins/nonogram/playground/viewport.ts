// How large the board is drawn, and which part of it shows.

/** In pixels. The smallest has room for a clue of two digits, 11 high. */
const CELL = { smallest: 16, panned: 20, largestFit: 44, largest: 90 };

/** Clues that take more of the view scroll away with the board. */
const MOST_PINNED_SHARE = 0.55;

export class Viewport {
  #cell = CELL.smallest;

  constructor(
    private readonly frame: HTMLElement,
    private readonly table: HTMLElement,
  ) {}

  get overflows(): boolean {
    const { frame } = this;
    return frame.scrollWidth > frame.clientWidth + 1 || frame.scrollHeight > frame.clientHeight + 1;
  }

  /** As large as shows the whole board, or else large enough for a finger. */
  fit(): void {
    for (let cell = CELL.largestFit; cell >= CELL.smallest; cell -= 2) {
      this.#setCell(cell);
      if (!this.overflows) return;
    }
    this.#setCell(CELL.panned);
  }

  /** What is in the middle stays there. */
  zoom(factor: number): void {
    const { frame } = this;
    const before = this.#cell;
    const middle = { x: frame.scrollLeft + frame.clientWidth / 2, y: frame.scrollTop + frame.clientHeight / 2 };
    this.#setCell(Math.min(CELL.largest, Math.max(CELL.smallest, before * factor)));
    const growth = this.#cell / before;
    frame.scrollTo(middle.x * growth - frame.clientWidth / 2, middle.y * growth - frame.clientHeight / 2);
  }

  pan(x: number, y: number): void {
    this.frame.scrollBy(-x, -y);
  }

  /** Clear of the clues, which stay in view over the cells. */
  reveal(cell: HTMLElement): void {
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #setCell(pixels: number): void {
    this.#cell = pixels;
    this.table.style.setProperty("--cell", `${Math.round(pixels)}px`);
    const { frame } = this;
    const { offsetWidth, offsetHeight } = this.table.querySelector(".corner") as HTMLElement;
    const isTall = frame.classList.toggle("tall-clues", offsetHeight > frame.clientHeight * MOST_PINNED_SHARE);
    const isWide = frame.classList.toggle("wide-clues", offsetWidth > frame.clientWidth * MOST_PINNED_SHARE);
    frame.style.scrollPadding = `${isTall ? 0 : offsetHeight}px 0 0 ${isWide ? 0 : offsetWidth}px`;
  }
}
