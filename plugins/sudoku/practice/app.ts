import { centreOf } from "tapwright";
import { PracticeApp, type Random, type Stage } from "tapwright/practice";
import { grown } from "tapwright/vision";
import { solve } from "../engine/solve.ts";

const THEMES = [
  {
    page: "#ffffff",
    ink: "#2c3c54",
    entered: "#1f66d0",
    thin: "#c3c9d6",
    related: "#e4ebf4",
    selected: "#b6d9fb",
    pencil: "#7b8598",
  },
  {
    page: "#16181f",
    ink: "#e8ecf4",
    entered: "#8dbbff",
    thin: "#424859",
    related: "#242937",
    selected: "#2a4a7c",
    pencil: "#8a93a8",
  },
];
const DIFFICULTIES = { Easy: 38, Medium: 32, Hard: 27 };
const CELLS = Array.from({ length: 81 }, (_, cell) => cell);

/** Fills the three unrelated boxes at random, solves, then blanks cells while the solution stays unique. */
function deal(random: Random, givens: number): { answer: string; puzzle: string[] } {
  const seed = CELLS.map(() => "0");
  for (const corner of [0, 30, 60])
    for (const [i, digit] of random.shuffled([..."123456789"]).entries())
      seed[corner + Math.floor(i / 3) * 9 + (i % 3)] = digit;
  const answer = solve(seed.join("")).grid as string;
  let puzzle = [...answer];
  for (const cell of random.shuffled(CELLS)) {
    if (
      puzzle.filter((digit) => digit !== "0").length > givens &&
      solve(puzzle.with(cell, "0").join("")).solutions === 1
    )
      puzzle = puzzle.with(cell, "0");
  }
  return { answer, puzzle };
}

/** Our own drawing of an app in the style of Sudoku.com: tap a cell, then the number pad or a key. */
export class SudokuApp extends PracticeApp {
  readonly #theme = this.random.pick(THEMES);
  readonly #padColumns = this.random.pick([9, 9, 5]);
  readonly #margin = this.random.int(20, 70);
  #screen: "home" | "difficulty" | "grid" | "won" = "home";
  #game: { answer: string; puzzle: string[]; shown: string[]; pencilled: number[] } | undefined;
  #selected = 0;
  #wonAt: number | undefined;

  protected layOut(stage: Stage): void {
    const { page, ink } = this.#theme;
    const blue = { fill: "#2f72dd", ink: "#ffffff" };
    if (this.#wonAt !== undefined && this.now >= this.#wonAt) this.#finish();
    stage.cover(page);
    if (this.#screen === "grid") this.#drawGrid(stage);
    else if (this.#screen === "difficulty") {
      for (const [i, [name, givens]] of Object.entries(DIFFICULTIES).entries())
        stage.button(name, stage.wide(800 + i * 170), blue, () => this.#start(givens));
    } else {
      stage.text(this.#screen === "won" ? "Excellent!" : "Sudoku", { x: 500, y: 560 }, 100, ink, true);
      if (this.#game) stage.button("Continue Game", stage.wide(1200), blue, () => this.#show("grid"));
      stage.button("New Game", stage.wide(1380), blue, () =>
        this.#game ? this.mistake("a game thrown away") : this.#show("difficulty"),
      );
    }
  }

  protected onKey(key: string): void {
    if (key === "back") this.onRestart();
    else if (this.#screen === "grid" && /^[1-9]$/.test(key)) this.#enter(key);
  }

  protected onRestart(): void {
    if (this.#wonAt !== undefined) this.#finish();
    this.#show("home");
  }

  #show(screen: "home" | "difficulty" | "grid" | "won"): void {
    this.#screen = screen;
    this.slideIn();
  }

  #finish(): void {
    [this.#game, this.#wonAt] = [undefined, undefined];
    this.#show("won");
  }

  #start(givens: number): void {
    const { answer, puzzle } = deal(this.random, givens);
    this.#game = {
      answer,
      puzzle,
      shown: [...puzzle],
      pencilled: this.surprise("pencil marks", 0.3) ? this.random.shuffled(CELLS).slice(0, 20) : [],
    };
    this.#selected = 0;
    this.#show("grid");
    this.breakInPlay();
  }

  #enter(digit: string): void {
    const game = this.#game;
    if (!game) return;
    if (game.shown[this.#selected] !== "0") this.mistake("a digit for a full cell");
    else if (game.answer[this.#selected] !== digit) this.mistake("a wrong digit");
    else game.shown[this.#selected] = digit;
    if (game.shown.includes("0") || this.#wonAt !== undefined) return;
    this.score.solved++;
    this.#wonAt = this.after(this.random.pick([0, 700]));
  }

  #drawGrid(stage: Stage): void {
    if (!this.#game) return;
    const { shown, puzzle, pencilled } = this.#game;
    const theme = this.#theme;
    const grid = {
      x: this.#margin,
      y: 270 + this.banner,
      width: 1000 - 2 * this.#margin,
      height: 1000 - 2 * this.#margin,
    };
    const pitch = grid.width / 9;
    stage.text("Mistakes 0/3", { x: 500, y: grid.y - 60 }, 34, theme.pencil);
    for (const cell of CELLS) {
      const rect = {
        x: grid.x + (cell % 9) * pitch,
        y: grid.y + Math.floor(cell / 9) * pitch,
        width: pitch,
        height: pitch,
      };
      const isRelated = cell % 9 === this.#selected % 9 || Math.floor(cell / 9) === Math.floor(this.#selected / 9);
      if (isRelated) stage.box(rect, cell === this.#selected ? theme.selected : theme.related);
      if (shown[cell] !== "0")
        stage.text(shown[cell], centreOf(rect), pitch * 0.66, puzzle[cell] === "0" ? theme.entered : theme.ink);
      else if (pencilled.includes(cell)) {
        for (const mark of [cell % 9, (cell * 5 + 4) % 9])
          stage.text(
            String(mark + 1),
            { x: rect.x + ((mark % 3) + 0.6) * pitch * 0.31, y: rect.y + (Math.floor(mark / 3) + 0.6) * pitch * 0.31 },
            pitch * 0.26,
            theme.pencil,
          );
      }
      stage.touch({ rect, onTap: () => (this.#selected = cell) });
    }
    for (const [every, colour, half] of [
      [1, theme.thin, 1],
      [3, theme.ink, 2.5],
    ] as const) {
      for (let i = 0; i <= 9; i += every)
        for (const line of [
          { x: grid.x + i * pitch, width: 0 },
          { y: grid.y + i * pitch, height: 0 },
        ])
          stage.box(grown({ ...grid, ...line }, half), colour);
    }
    stage.button("Hint", { x: 720, y: grid.y + grid.height + 40, width: 220, height: 80 }, { ink: theme.ink }, () =>
      this.mistake("trap: a hint"),
    );
    for (const [i, digit] of [..."123456789"].entries()) {
      if (shown.filter((other) => other === digit).length === 9) continue;
      const at = {
        x: 60 + ((i % this.#padColumns) + 0.5) * (880 / this.#padColumns),
        y: grid.y + grid.height + 210 + Math.floor(i / this.#padColumns) * 130,
      };
      stage.text(digit, at, 84, theme.entered);
      stage.touch({ rect: grown({ ...at, width: 0, height: 0 }, 46), onTap: () => this.#enter(digit) });
    }
    if (this.#wonAt !== undefined) stage.deaden();
  }
}
