import type { Point } from "tapwright";
import { PracticeApp, type PracticeOptions, type Stage } from "tapwright/practice";
import { BoardScreen } from "./board-screen.ts";
import { Calendar } from "./calendar.ts";
import { ColourScreen } from "./colour-screen.ts";
import { CONTROLS, type Controls } from "./controls.ts";
import { EventMap } from "./event.ts";
import type { Host, Screen } from "./host.ts";
import { Level } from "./level.ts";
import { Levels } from "./levels.ts";
import { type Look, randomLook } from "./look.ts";
import { homeScreen } from "./menus.ts";

/** Our own drawing of a nonogram app, true to Nonogram.com's rules and flow. */
export class NonogramApp extends PracticeApp implements Host {
  readonly look: Look = randomLook(this.random);
  readonly calendar: Calendar = new Calendar(this);
  readonly levels: Levels = new Levels(this);
  readonly events: EventMap[] = [
    new EventMap(this, "Tulip Album", "#a8502c", true),
    new EventMap(this, "Mountain Trail", "#5b4bc4", false),
  ];
  /** Boards that were left unfinished, which open again as they were. */
  readonly #unfinished = new Map<string, Level>();
  readonly isLoneBoard: boolean;
  pointer: Point | undefined;
  #hasOpened = false;
  #screen: Screen = homeScreen(this);

  constructor(options: PracticeOptions) {
    super(options);
    this.isLoneBoard = options.machine === "board";
    if (!this.isLoneBoard && this.surprise("start elsewhere", 0.7)) this.#startElsewhere();
  }

  get controls(): Controls {
    return this.way("controls", this.isLoneBoard ? CONTROLS : ["icons", "icons", "slider"]);
  }

  get hover(): ((at: Point) => void) | undefined {
    if (this.controls !== "mouse") return undefined;
    return (at) => {
      this.pointer = this.onStage(at);
    };
  }

  show(screen: Screen): void {
    this.#screen = screen;
    this.slideIn();
  }

  goHome(): void {
    this.show(homeScreen(this));
  }

  startBoard(title: string, key: string, size: number, onBack: () => void, onWon: (picture: string) => void): void {
    const level = this.#unfinished.get(key) ?? this.#newLevel(size);
    this.#unfinished.set(key, level);
    const won = (): void => {
      this.#unfinished.delete(key);
      onWon(level.answer);
    };
    this.show(new BoardScreen(this, { title, level, onBack, onWon: won }));
  }

  protected layOut(stage: Stage): void {
    if (this.isLoneBoard && !this.#hasOpened) this.#openLoneBoard();
    this.#hasOpened = true;
    if (this.#screen instanceof BoardScreen) this.#screen.leaveIfWon();
    this.#screen.draw(stage);
  }

  protected onKey(key: string): void {
    if (key === "back") this.#screen.back?.();
  }

  protected onRestart(): void {
    if (this.#screen instanceof BoardScreen) this.#screen.leaveIfWon(true);
    this.calendar.showsSheet = false;
    this.goHome();
  }

  #openLoneBoard(): void {
    if (this.way("picture", ["plain", "plain", "plain", "in colour"]) === "plain") this.levels.play();
    else this.show(new ColourScreen(this));
  }

  #newLevel(size: number): Level {
    const canCross = this.isLoneBoard && this.controls !== "none";
    const gaps = canCross ? this.way("gaps", ["crossed by the game", "crossed", "left"]) : "crossed by the game";
    const level = new Level(size, this.random, gaps);
    const hasSwitch = this.controls !== "none" && this.controls !== "mouse";
    if (this.isLoneBoard)
      return Object.assign(level, { mode: hasSwitch && this.surprise("switch on cross", 0.3) ? "x" : "#" });
    if (size > 5 && this.surprise("frozen clues", 0.12)) level.freeze(this.random.int(1, 3));
    if (this.surprise("part-played board", 0.12)) level.partPlay();
    if (this.surprise("switch on cross", 0.15)) level.mode = "x";
    if (level.lives && !level.frozen.size && this.surprise("out of lives", 0.06)) level.lives = 0;
    return level;
  }

  #startElsewhere(): void {
    const { calendar, events, levels, random } = this;
    random.pick([
      () => this.show(calendar),
      () => this.show(Object.assign(calendar, { shown: 2 })),
      () => this.show(Object.assign(calendar, { showsSheet: true })),
      () => calendar.play(),
      () => levels.play(),
      () => this.show(random.pick(events)),
      () => random.pick(events).play(),
    ])();
    this.breakInPlay();
  }
}
