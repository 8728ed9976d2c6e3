import { centreOf, type Point, type Rect } from "tapwright";
import { PracticeApp, type PracticeOptions, type Stage } from "tapwright/practice";
import { clamp, grown } from "tapwright/vision";
import { CELLS, deal } from "./deal.ts";
import { boxOf, drawSheet, PRINTS, type Sheet, THEMES } from "./view.ts";

const DIFFICULTIES = { Easy: 38, Medium: 32, Hard: 27 };
const DIGITS = [..."123456789"];
const PAD_SHOWS = ["always", "always", "always", "on a selection"] as const;
const ENTRIES = ["pad", "keys", "picker", "digit-first"] as const;
const FIRST_DIGITS = ["none", "chosen", "either order"];
const SWELL_MS = 400;

/** Our own drawing of an app in the style of Sudoku.com, whose seeds take digits in different ways. */
export class SudokuApp extends PracticeApp {
  readonly #theme = this.random.pick(THEMES);
  readonly #padColumns = this.random.pick([9, 9, 5]);
  readonly #margin = this.random.int(20, 70);
  #screen: "home" | "difficulty" | "grid" | "won" = "home";
  #game: Sheet | undefined;
  #selected: number | undefined;
  /** Where the digit comes first. */
  #chosen: string | undefined;
  /** Where a key takes two presses. */
  #armed: string | undefined;
  #isPicking = false;
  #takesNotes: boolean | undefined;
  #swollen = { cell: 0, until: 0 };
  #wonAt: number | undefined;

  #opensOnGrid: boolean;

  constructor(options: PracticeOptions) {
    super(options);
    this.#opensOnGrid = options.machine === "grid";
  }

  get #entry(): (typeof ENTRIES)[number] {
    return this.way("entry", ENTRIES);
  }

  /** The digit stays chosen, and goes into a selected cell too. */
  get #takesEitherOrder(): boolean {
    return this.#entry === "digit-first" && this.way("first digit", FIRST_DIGITS) === "either order";
  }

  protected layOut(stage: Stage): void {
    const { page, ink } = this.#theme;
    const blue = { fill: "#2f72dd", ink: "#ffffff" };
    if (this.#opensOnGrid) this.#start(DIFFICULTIES.Easy);
    this.#opensOnGrid = false;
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
    this.#game = undefined;
    this.#wonAt = undefined;
    this.#show("won");
  }

  #start(givens: number): void {
    const { answer, puzzle } = deal(this.random, givens);
    const pencilled = this.surprise("pencil marks", 0.3) ? this.random.shuffled(CELLS).slice(0, 20) : [];
    const notes = new Map(pencilled.map((cell) => [cell, [(cell % 9) + 1, ((cell * 5 + 4) % 9) + 1]]));
    this.#game = { answer, puzzle, shown: [...puzzle], notes };
    this.#selected = this.#entry === "digit-first" || this.#hidesPad ? undefined : 0;
    this.#show("grid");
    this.breakInPlay();
  }

  #enter(digit: string): void {
    const [game, cell] = [this.#game, this.#selected];
    if (!game || cell === undefined) return;
    this.#isPicking &&= this.way("picker", ["closes", "stays open"]) === "stays open";
    if (game.shown[cell] !== "0") this.mistake("a digit for a full cell");
    else if (game.answer[cell] !== digit) this.mistake("a wrong digit");
    else if (this.#takesNotes) {
      game.notes.set(cell, game.notes.has(cell) ? [] : [Number(digit)]);
      this.ignored("a digit taken as a note");
    } else game.shown[cell] = digit;
    if (this.#takesEitherOrder) this.#selected = undefined;
    if (this.way("cells", ["still", "still", "swelling"]) === "swelling")
      this.#swollen = { cell, until: this.now + SWELL_MS };
    if (game.shown.includes("0") || this.#wonAt !== undefined) return;
    this.score.solved++;
    this.#wonAt = this.after(this.random.pick([0, 700]));
  }

  get #hidesPad(): boolean {
    return this.#entry === "pad" && this.way("pad shows", PAD_SHOWS) === "on a selection";
  }

  #tapCell(cell: number): void {
    this.#selected = cell;
    this.#isPicking = this.#entry === "picker" && this.#game?.shown[cell] === "0";
    if (this.#chosen) this.#enter(this.#chosen);
  }

  #drawGrid(stage: Stage): void {
    const game = this.#game;
    if (!game) return;
    const theme = this.#theme;
    const side = 1000 - 2 * this.#margin;
    const grid = { x: this.#margin, y: 270 + this.banner, width: side, height: side };
    const below = grid.y + grid.height;
    this.#takesNotes ??=
      this.#entry !== "picker" && this.#entry !== "digit-first" && this.way("notes", ["off", "off", "on"]) === "on";
    stage.text("Mistakes 0/3", { x: 500, y: grid.y - 60 }, 34, theme.pencil);
    drawSheet(stage, theme, grid, game, this.way("print", PRINTS), this.#selected);
    for (const cell of CELLS) stage.touch({ rect: boxOf(grid, cell), onTap: () => this.#tapCell(cell) });
    if (this.now < this.#swollen.until)
      this.#drawSwollen(stage, boxOf(grid, this.#swollen.cell), game.shown[this.#swollen.cell]);
    const notesLook = { ink: theme.ink, fill: this.#takesNotes ? theme.selected : undefined };
    stage.button("Notes", { x: 60, y: below + 40, width: 220, height: 80 }, notesLook, () => {
      this.#takesNotes = !this.#takesNotes;
    });
    stage.button("Hint", { x: 720, y: below + 40, width: 220, height: 80 }, { ink: theme.ink }, () =>
      this.mistake("trap: a hint"),
    );
    const isPadHidden = this.#hidesPad && this.#selected === undefined;
    if ((this.#entry === "pad" && !isPadHidden) || this.#entry === "digit-first")
      this.#drawPad(stage, below + 210, game);
    if (this.#isPicking) this.#drawPicker(stage, boxOf(grid, this.#selected as number));
    if (this.#wonAt !== undefined) stage.deaden();
  }

  /** It shrinks back as time passes, and takes its neighbours' taps until then. */
  #drawSwollen(stage: Stage, cell: Rect, digit: string): void {
    const stepsLeft = Math.ceil((this.#swollen.until - this.now) / 100);
    const rect = grown(cell, cell.width * 0.17 * stepsLeft);
    stage.box(rect, this.#theme.selected);
    if (digit !== "0") stage.text(digit, centreOf(rect), rect.width * 0.66, this.#theme.entered);
    stage.touch({ rect, onTap: () => this.ignored("a tap on a swollen cell") });
  }

  #drawKey(stage: Stage, digit: string, at: Point, size: number, onTap: () => void): void {
    const rect = grown({ ...at, width: 0, height: 0 }, size * 0.55);
    if (digit === (this.#chosen ?? this.#armed)) stage.box(rect, this.#theme.selected, 12);
    stage.text(digit, at, size, this.#theme.entered);
    stage.touch({ rect, onTap });
  }

  #drawPad(stage: Stage, top: number, { shown }: Sheet): void {
    const isDigitFirst = this.#entry === "digit-first";
    if (isDigitFirst && this.way("first digit", FIRST_DIGITS) === "chosen") this.#chosen ??= "4";
    const columns = this.way("pad", ["rows", "block"]) === "block" ? 3 : this.#padColumns;
    for (const [i, digit] of DIGITS.entries()) {
      const isUsedUp = shown.filter((other) => other === digit).length === 9;
      if (isUsedUp && !isDigitFirst) continue;
      const at = { x: 60 + ((i % columns) + 0.5) * (880 / columns), y: top + Math.floor(i / columns) * 130 };
      this.#drawKey(stage, digit, at, 84, () => {
        if (isDigitFirst) this.#chosen = digit;
        const needsArming =
          !isDigitFirst && this.way("presses", ["once", "once", "twice"]) === "twice" && this.#armed !== digit;
        this.#armed = needsArming ? digit : undefined;
        if (!needsArming && (!isDigitFirst || this.#takesEitherOrder)) this.#enter(digit);
      });
    }
  }

  #drawPicker(stage: Stage, cell: Rect): void {
    const rect = { x: clamp(centreOf(cell).x - 150, 10, 690), y: cell.y + cell.height + 8, width: 300, height: 300 };
    stage.box(grown(rect, 3), this.#theme.ink, 16);
    stage.box(rect, this.#theme.page, 14);
    stage.touch({ rect });
    for (const [i, digit] of DIGITS.entries()) {
      const at = { x: rect.x + 50 + (i % 3) * 100, y: rect.y + 50 + Math.floor(i / 3) * 100 };
      this.#drawKey(stage, digit, at, 56, () => this.#enter(digit));
    }
  }
}
