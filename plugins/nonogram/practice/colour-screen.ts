import { centreOf, type Point, type Rect } from "tapwright";
import type { Stage } from "tapwright/practice";
import { clamp, grown } from "tapwright/vision";
import { formatGrid, lineLogic, type Puzzle, parseGrid, puzzleFromGrid } from "../engine/index.ts";
import type { Host, Screen } from "./host.ts";

const SIZE = 8;
const PITCH = 62;
const INKS = ["#8a4bd0", "#d93a3a", "#2f8fe0", "#2fa355"];
const LETTERS = "abcd";

function randomPuzzle({ random }: Host): Puzzle {
  const inks = INKS.slice(0, random.int(2, INKS.length)).map((rgb, i) => ({ letter: LETTERS[i], rgb }));
  const colours = [{ letter: ".", rgb: "#ffffff" }, ...inks];
  for (;;) {
    const letters: string[] = [];
    while (letters.length < SIZE ** 2)
      letters.push(letters.length && random.chance(0.5) ? letters[letters.length - 1] : random.pick(colours).letter);
    const puzzle = puzzleFromGrid(parseGrid(letters.join("").match(RegExp(`.{${SIZE}}`, "g")) ?? [], colours), colours);
    const known = lineLogic(puzzle);
    const hasEveryColour = colours.every(({ letter }) => letters.includes(letter));
    if (hasEveryColour && known && !formatGrid(known, colours).join("").includes("?")) return puzzle;
  }
}

/** One colour board of another maker's game. */
export class ColourScreen implements Screen {
  readonly #puzzle: Puzzle;
  readonly #answer: number[];
  readonly #marks: number[];
  #chosen = 1;
  #touched: number | undefined;

  constructor(private readonly app: Host) {
    this.#puzzle = randomPuzzle(app);
    this.#answer = [...(this.#puzzle.goal?.cells ?? [])].map(Math.log2);
    this.#marks = this.#answer.map(() => 0);
  }

  get #isSolved(): boolean {
    return this.#marks.every((mark, cell) => mark === this.#answer[cell]);
  }

  get #hasPalette(): boolean {
    return this.app.way("colouring", ["palette", "cycle"]) === "palette";
  }

  draw(stage: Stage): void {
    const { look, banner } = this.app;
    const { rows, columns, colours } = this.#puzzle;
    const grid = { x: 460, y: 800 + banner, width: SIZE * PITCH, height: SIZE * PITCH };
    const boxOf = (cell: number): Rect => ({
      x: grid.x + (cell % SIZE) * PITCH,
      y: grid.y + Math.floor(cell / SIZE) * PITCH,
      width: PITCH,
      height: PITCH,
    });
    stage.cover(look.page);
    stage.box(grown(grid, 1), look.faint);
    for (const [cell, mark] of this.#marks.entries())
      stage.box(grown(boxOf(cell), -1), mark ? colours[mark].rgb : look.cell);
    for (const [y, clue] of rows.entries())
      this.#drawClue(stage, clue, { x: grid.x, y: centreOf(boxOf(y * SIZE)).y }, "x");
    for (const [x, clue] of columns.entries()) this.#drawClue(stage, clue, { x: centreOf(boxOf(x)).x, y: grid.y }, "y");
    if (this.#hasPalette) this.#drawPalette(stage, grid.y + grid.height + 120);
    stage.touch({ rect: grid, onDrag: (at, phase) => this.#touch(grid, at, phase) });
    if (!this.#isSolved) return;
    stage.text("Solved!", { x: 500, y: 200 + banner }, 70, look.text, true);
    stage.deaden();
  }

  #drawClue(stage: Stage, clue: Puzzle["rows"][number], edge: Point, axis: "x" | "y"): void {
    const hasChips = this.app.way("colour clues", ["digits", "chips"]) === "chips";
    for (const [i, { length, colour }] of (clue ?? []).toReversed().entries()) {
      const at = { ...edge, [axis]: edge[axis] - 32 - i * 52 };
      const { rgb } = this.#puzzle.colours[colour];
      if (hasChips) stage.box(grown({ ...at, width: 0, height: 0 }, 23), rgb, 8);
      stage.text(String(length), at, hasChips ? 32 : 40, hasChips ? "#ffffff" : rgb, true);
    }
  }

  #drawPalette(stage: Stage, y: number): void {
    for (const [colour, { rgb }] of [...this.#puzzle.colours.entries()].slice(1)) {
      const rect = grown({ x: 200 + colour * 130, y, width: 0, height: 0 }, 40);
      if (colour === this.#chosen)
        stage.add({ kind: "rect", ...grown(rect, 12), stroke: this.app.look.text, lineWidth: 5 });
      stage.box(rect, rgb, 10);
      stage.touch({ rect, onTap: () => (this.#chosen = colour) });
    }
  }

  #touch(grid: Rect, at: Point, phase: "down" | "move" | "up"): void {
    const along = (offset: number): number => clamp(Math.floor(offset / PITCH), 0, SIZE - 1);
    const cell = along(at.y - grid.y) * SIZE + along(at.x - grid.x);
    const [marks, last] = [this.#marks, this.#touched];
    if (this.#isSolved || (phase !== "down" && (!this.#hasPalette || cell === last))) return;
    this.#touched = cell;
    marks[cell] = this.#hasPalette ? this.#chosen : (marks[cell] + 1) % this.#puzzle.colours.length;
    // A cell that steps through the colours is judged once it is left.
    const left = last === cell ? undefined : last;
    const judged = this.#hasPalette ? cell : left;
    if (judged !== undefined && marks[judged] && marks[judged] !== this.#answer[judged])
      this.app.mistake("a wrong colour");
    if (this.#isSolved) this.app.score.solved++;
  }
}
