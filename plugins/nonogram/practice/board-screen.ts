import type { Point, Rect } from "tapwright";
import type { Stage } from "tapwright/practice";
import { clamp } from "tapwright/vision";
import { drawBoard, drawControls } from "./board-view.ts";
import type { Host, Screen } from "./host.ts";
import type { Level } from "./level.ts";

export interface Outing {
  title: string;
  level: Level;
  onWon(): void;
  onBack(): void;
}

/** A level being played. */
export class BoardScreen implements Screen {
  #flashUntil = new Map<number, number>();
  #wonAt: number | undefined;
  #lastCell: number | undefined;

  constructor(
    private readonly app: Host,
    private readonly outing: Outing,
  ) {}

  back(): void {
    if (this.#wonAt === undefined) this.outing.onBack();
  }

  /** Returns whether it has handed over to the next screen. */
  leaveIfWon(atOnce = false): boolean {
    if (this.#wonAt === undefined || (this.app.now < this.#wonAt && !atOnce)) return false;
    this.#wonAt = undefined;
    this.outing.onWon();
    return true;
  }

  draw(stage: Stage): void {
    const { look, banner, now } = this.app;
    const { level, title } = this.outing;
    stage.cover(look.page);
    stage.chevron({ x: 60, y: 130 + banner }, look.accent, () => this.back());
    stage.text(title, { x: 500, y: 130 + banner }, 44, look.text, true);
    if (level.lives === undefined)
      stage.text(`${level.filled}/${level.total}`, { x: 500, y: 240 + banner }, 44, look.text, true);
    else
      for (let life = 0; life < 3; life++)
        stage.disc({ x: 410 + life * 90, y: 240 + banner }, 30, life < level.lives ? "#f0313f" : look.faint);
    const flashing = [...this.#flashUntil].flatMap(([line, until]) => (now < until ? line : []));
    const grid = drawBoard(stage, level, look, banner, flashing);
    stage.touch({ rect: grid, onDrag: (at, phase) => this.#drag(grid, at, phase) });
    drawControls(stage, level, look, grid.y + grid.height + 150, () => this.app.mistake("trap: a hint"));
    if (this.#wonAt !== undefined) stage.deaden();
    if (level.lives === 0) this.#drawOutOfLives(stage);
  }

  #drawOutOfLives(stage: Stage): void {
    stage.cover("rgba(0,0,0,0.6)");
    stage.box({ x: 80, y: 650, width: 840, height: 560 }, "#ffffff", 40);
    stage.text("Out of Lives", { x: 500, y: 770 }, 58, "#20283a", true);
    stage.button("Watch an ad to continue", stage.wide(930), { fill: "#3f7fe0", ink: "#ffffff" }, () =>
      this.app.mistake("trap: a second chance"),
    );
    stage.button("Restart", stage.wide(1090), { ink: "#3f7fe0" }, () => this.outing.level.restart());
  }

  #drag(grid: Rect, at: Point, phase: "down" | "move" | "up"): void {
    const { level } = this.outing;
    const { size } = level;
    const along = (offset: number): number => clamp(Math.floor((offset / grid.width) * size), 0, size - 1);
    const target = along(at.y - grid.y) * size + along(at.x - grid.x);
    const finished = level.clues.map((_, line) => level.isFinished(line));
    const judge = (fault: string | undefined): void => void (fault && this.app.mistake(fault));
    if (phase === "down") {
      this.#lastCell = level.marks[target] === "." ? target : undefined;
      judge(level.marks[target] === "." ? level.mark(target) : level.erase(target));
    }
    // A swipe marks each blank cell that it crosses, however few points report it.
    while (this.#lastCell !== undefined && this.#lastCell !== target && level.lives !== 0) {
      const sideways = (target % size) - (this.#lastCell % size);
      this.#lastCell += sideways ? Math.sign(sideways) : Math.sign(target - this.#lastCell) * size;
      if (level.marks[this.#lastCell] === ".") judge(level.mark(this.#lastCell));
    }
    for (const [line, was] of finished.entries())
      if (!was && level.isFinished(line)) this.#flashUntil.set(line, this.app.after(200));
    if (phase === "up" && level.isSolved && this.#wonAt === undefined) {
      this.app.score.solved++;
      this.#wonAt = this.app.after(this.app.random.pick([0, 600]));
    }
  }
}
