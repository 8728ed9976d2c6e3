import type { Point, Rect } from "tapwright";
import type { Stage } from "tapwright/practice";
import { clamp, contains } from "tapwright/vision";
import { drawBoard } from "./board-view.ts";
import { drawControls } from "./controls.ts";
import type { Host, Screen } from "./host.ts";
import type { Level } from "./level.ts";

export interface BoardVisit {
  title: string;
  level: Level;
  onWon(): void;
  onBack(): void;
}

/** A level being played. */
export class BoardScreen implements Screen {
  #flashUntil = new Map<number, number>();
  #wonAt: number | undefined;
  #isSilentlyWon = false;
  #lastCell: number | undefined;
  #firstCell = 0;

  constructor(
    private readonly app: Host,
    private readonly visit: BoardVisit,
  ) {}

  back(): void {
    if (this.#wonAt === undefined) this.visit.onBack();
  }

  /** Returns whether it has handed over to the next screen. */
  leaveIfWon(atOnce = false): boolean {
    if (this.#wonAt === undefined || (this.app.now < this.#wonAt && !atOnce)) return false;
    this.#wonAt = undefined;
    this.visit.onWon();
    return true;
  }

  draw(stage: Stage): void {
    const { look, banner, now } = this.app;
    const { level, title } = this.visit;
    stage.cover(look.page);
    stage.chevron({ x: 60, y: 130 + banner }, look.accent, () => this.back());
    stage.text(title, { x: 500, y: 130 + banner }, 44, look.text, true);
    if (level.needsCrosses && this.app.controls === "mouse")
      stage.text(`${Math.floor(now / 1000)} s`, { x: 850, y: 130 + banner }, 36, look.text);
    if (level.lives === undefined)
      stage.text(`${level.filled}/${level.total}`, { x: 500, y: 240 + banner }, 44, look.text, true);
    else
      for (let life = 0; life < 3; life++)
        stage.disc({ x: 410 + life * 90, y: 240 + banner }, 30, life < level.lives ? "#f0313f" : look.faint);
    const flashing = [...this.#flashUntil].flatMap(([line, until]) => (now < until ? line : []));
    const grid = drawBoard(stage, level, look, banner, flashing);
    stage.touch({ rect: grid, onDrag: (at, phase) => this.#drag(grid, at, phase) });
    this.#drawHover(stage, grid);
    drawControls(stage, this.app.controls, level, look, grid.y + grid.height + 150, () =>
      this.app.mistake("trap: a hint"),
    );
    if (this.#wonAt !== undefined) stage.deaden();
    if (level.lives === 0) this.#drawOutOfLives(stage);
  }

  #drawHover(stage: Stage, grid: Rect): void {
    const { pointer } = this.app;
    if (!pointer || !contains(grid, pointer)) return;
    const pitch = grid.width / this.visit.level.size;
    const snapped = (axis: "x" | "y"): number => grid[axis] + Math.floor((pointer[axis] - grid[axis]) / pitch) * pitch;
    stage.box({ x: snapped("x"), y: snapped("y"), width: pitch, height: pitch }, "rgba(110,130,170,0.6)");
  }

  #drawOutOfLives(stage: Stage): void {
    stage.cover("rgba(0,0,0,0.6)");
    stage.box({ x: 80, y: 650, width: 840, height: 560 }, "#ffffff", 40);
    stage.text("Out of Lives", { x: 500, y: 770 }, 58, "#20283a", true);
    stage.button("Watch an ad to continue", stage.wide(930), { fill: "#3f7fe0", ink: "#ffffff" }, () =>
      this.app.mistake("trap: a second chance"),
    );
    stage.button("Restart", stage.wide(1090), { ink: "#3f7fe0" }, () => this.visit.level.restart());
  }

  #drag(grid: Rect, at: Point, phase: "down" | "move" | "up"): void {
    const { level } = this.visit;
    const { size } = level;
    const along = (offset: number): number => clamp(Math.floor((offset / grid.width) * size), 0, size - 1);
    const target = along(at.y - grid.y) * size + along(at.x - grid.x);
    const finished = level.clues.map((_, line) => level.isFinished(line));
    const rightCrosses = level.needsCrosses || this.app.way("right button", ["crosses", "fills"]) === "crosses";
    if (this.app.controls === "mouse") level.mode = this.app.button === "right" && rightCrosses ? "x" : "#";
    this.#stroke(target, phase);
    for (const [line, was] of finished.entries())
      if (!was && level.isFinished(line)) this.#flashUntil.set(line, this.app.after(200));
    if (phase === "up" && level.isSolved && this.#wonAt === undefined && !this.#isSilentlyWon) {
      this.app.score.solved++;
      this.#isSilentlyWon =
        this.app.isLoneBoard && this.app.way("win", ["announced", "announced", "silent"]) === "silent";
      if (!this.#isSilentlyWon) this.#wonAt = this.app.after(this.app.random.pick([0, 600]));
    }
  }

  #stroke(target: number, phase: "down" | "move" | "up"): void {
    const { app } = this;
    const { level } = this.visit;
    const swipes = app.way("swipes", ["paint", "paint", "skip-first", "ignored"]);
    const clears = app.isLoneBoard && app.way("second stroke", ["keeps", "clears"]) === "clears";
    const touch = (cell: number): void => {
      const fault = level.marks[cell] === "." ? level.mark(cell) : level.erase(cell);
      if (fault) app.mistake(fault);
    };
    if (phase === "down") {
      this.#firstCell = target;
      this.#lastCell = level.marks[target] === "." ? target : undefined;
    }
    const isTap = phase === "up" && target === this.#firstCell;
    if (swipes === "paint" ? phase === "down" : isTap) touch(target);
    if (swipes === "ignored" && phase === "up" && !isTap) app.ignored("a swipe");
    // A swipe marks each blank cell that it crosses, however few points report it.
    while (swipes !== "ignored" && this.#lastCell !== undefined && this.#lastCell !== target && level.lives !== 0) {
      const sideways = (target % level.size) - (this.#lastCell % level.size);
      this.#lastCell += sideways ? Math.sign(sideways) : Math.sign(target - this.#lastCell) * level.size;
      if (clears || level.marks[this.#lastCell] === ".") touch(this.#lastCell);
    }
  }
}
