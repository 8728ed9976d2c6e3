import type { Random } from "tapwright/practice";
import { sum } from "tapwright/vision";
import { formatGrid, lineLogic, type Puzzle, parseGrid, puzzleFromGrid } from "../engine/index.ts";

export type Mark = "#" | "x" | ".";

const MOST_NUMBERS_A_LINE = 6;

/** A blotchy picture that line logic alone can solve, as the app's can. */
function randomPuzzle(size: number, random: Random): Puzzle {
  for (;;) {
    const rows: string[] = [];
    for (let y = 0; y < size; y++) {
      let row = "";
      for (let x = 0; x < size; x++) {
        const neighbour = random.chance(0.5) ? row[x - 1] : rows[y - 1]?.[x];
        if (neighbour && random.chance(size > 5 ? 0.7 : 0.2)) row += neighbour;
        else row += random.chance(0.6) ? "#" : ".";
      }
      rows.push(row);
    }
    const puzzle = puzzleFromGrid(parseGrid(rows));
    const known = lineLogic(puzzle);
    const isTidy = [...puzzle.rows, ...puzzle.columns].every((clue) => (clue?.length ?? 0) <= MOST_NUMBERS_A_LINE);
    if (
      isTidy &&
      known &&
      !formatGrid(known).join("").includes("?") &&
      rows.join("").includes("#") &&
      rows.join("").includes(".")
    )
      return puzzle;
  }
}

/** One board and its rules. Lines are numbered rows first. */
export class Level {
  readonly clues: number[][];
  readonly answer: string;
  readonly marks: Mark[];
  readonly stars = new Set<number>();
  readonly frozen = new Set<number>();
  /** Undefined on a board that shows a counter, where wrong marks stay. */
  lives: number | undefined;
  mode: "#" | "x" = "#";
  readonly #puzzle: Puzzle;
  readonly #lines: number[][];
  #thawAt = 0;

  constructor(
    readonly size: number,
    private readonly random: Random,
    /** "crossed": the game is won only once the player has crossed them. */
    private readonly gaps: "crossed by the game" | "crossed" | "left" = "crossed by the game",
  ) {
    this.#lines = Array.from({ length: 2 * size }, (_, line) =>
      Array.from({ length: size }, (_, i) => (line < size ? line * size + i : i * size + line - size)),
    );
    this.#puzzle = randomPuzzle(size, random);
    this.clues = [...this.#puzzle.rows, ...this.#puzzle.columns].map((clue) => clue?.map(({ length }) => length) ?? []);
    this.answer = formatGrid(this.#puzzle.goal as NonNullable<Puzzle["goal"]>).join("");
    this.marks = [...this.answer].map(() => ".");
    this.lives = random.chance(0.5) ? 3 : undefined;
    if (random.chance(0.3)) for (let star = 0; star < 4; star++) this.stars.add(random.int(0, size * size - 1));
    this.#crossFinishedLines();
  }

  get needsCrosses(): boolean {
    return this.gaps === "crossed";
  }

  get total(): number {
    return sum(this.clues.flat()) / 2;
  }

  get filled(): number {
    return this.marks.filter((mark) => mark === "#").length;
  }

  get isSolved(): boolean {
    return this.marks.every((mark, cell) => this.#isRight(cell) && !(this.needsCrosses && mark === "."));
  }

  cellsOf(line: number): number[] {
    return this.#lines[line];
  }

  isFinished(line: number): boolean {
    return !this.frozen.has(line) && this.cellsOf(line).every((cell) => this.#isRight(cell));
  }

  /** Hides some clues until part of what the others prove has been filled. */
  freeze(count: number): void {
    for (let i = 0; i < count; i++) this.frozen.add(this.random.int(0, 2 * this.size - 1));
    const shown = [...this.#puzzle.rows, ...this.#puzzle.columns].map((clue, line) =>
      this.frozen.has(line) ? null : clue,
    );
    const known = lineLogic({ ...this.#puzzle, rows: shown.slice(0, this.size), columns: shown.slice(this.size) });
    this.#thawAt = Math.floor(
      (known ? formatGrid(known).join("").split("#").length - 1 : 0) * this.random.between(0.5, 1),
    );
    this.#thaw();
  }

  /** As a person left it: some right marks, and where the game keeps them, some wrong ones. */
  partPlay(): void {
    const { random, marks, answer } = this;
    for (const cell of marks.keys())
      if (cell > answer.indexOf("#") && random.chance(0.3)) marks[cell] = answer[cell] === "#" ? "#" : "x";
    for (let slips = this.lives ? 0 : 3; slips > 0; slips--) {
      const cell = random.int(0, marks.length - 1);
      marks[cell] = answer[cell] === "#" ? "x" : "#";
    }
    this.#thaw();
  }

  restart(): void {
    this.marks.fill(".");

    this.lives = this.lives === undefined ? undefined : 3;
    this.#crossFinishedLines();
  }

  /** Marks a blank cell in the present mode. Returns what was wrong with that, if anything. */
  mark(cell: number): string | undefined {
    const isWrong = (this.mode === "#") !== (this.answer[cell] === "#");
    if (this.lives === undefined && this.mode === "#" && this.filled >= this.total) return "a fill beyond the total";
    if (isWrong && this.lives) this.lives--;
    const rightMark = this.answer[cell] === "#" ? "#" : "x";
    this.marks[cell] = this.lives === undefined ? this.mode : rightMark;
    this.#thaw();
    this.#crossFinishedLines();
    return isWrong ? `a wrong ${this.mode === "#" ? "fill" : "cross"}` : undefined;
  }

  /** A touch that starts on a marked cell. Returns what was wrong with that, if anything. */
  erase(cell: number): string | undefined {
    if (this.lives !== undefined || this.marks[cell] !== this.mode) return "a touch on a marked cell";
    const wasRight = (this.mode === "#") === (this.answer[cell] === "#");
    this.marks[cell] = ".";
    this.#crossFinishedLines();
    return wasRight ? "a right mark erased" : undefined;
  }

  #isRight(cell: number): boolean {
    return (this.marks[cell] === "#") === (this.answer[cell] === "#");
  }

  #thaw(): void {
    if (this.marks.filter((mark, cell) => mark === "#" && this.#isRight(cell)).length >= this.#thawAt)
      this.frozen.clear();
  }

  #crossFinishedLines(): void {
    if (this.gaps !== "crossed by the game") return;
    for (const line of this.clues.keys()) {
      if (this.isFinished(line))
        for (const cell of this.cellsOf(line)) if (this.marks[cell] === ".") this.marks[cell] = "x";
    }
  }
}
