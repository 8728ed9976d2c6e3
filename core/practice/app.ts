import type { PracticeScore } from "../base/events.ts";
import { distance, type Point } from "../base/geometry.ts";
import type { Button } from "../base/gestures.ts";
import { type Random, seededRandom } from "../base/random.ts";
import type { PracticeGame, PracticeInput, PracticeOptions } from "../device/practice/game.ts";
import { FONTS } from "../vision/drawing/fonts.ts";
import type { Scene } from "../vision/drawing/scene.ts";
import { advert, type Overlay, type OverlayActions, otherApp, popUp } from "./overlays.ts";
import { STAGE_WIDTH, Stage, type TouchArea } from "./stage.ts";

const TAP_SLOP = 25;
const PLAIN_SEEDS = 3;
const PROBES_ALLOWED = 2;
const LOST_GESTURE_CHANCE = 0.02;
const CUT_SWIPE_CHANCE = 0.03;
const MISHAP_CHANCE = 0.005;
/** On a slow target a surprise comes up to this long after the touch that set it off, so it may fall between looks. */
const LONGEST_SURPRISE_DELAY_MS = 600;
/** A look, a batch and one more stroke. A touch that comes later than this after a surprise has no excuse. */
const LONGEST_IN_FLIGHT_MS = 4000;

/**
 * What every practice game shares: a phone of a seeded size, touch handling, the score, and the surprises that any
 * app shows unasked. A game lays out its screens and keeps its own rules.
 */
export abstract class PracticeApp implements PracticeGame {
  readonly score: PracticeScore = { solved: 0, mistakes: 0 };
  /** What each mistake was, for tests. */
  readonly blunders: string[] = [];
  /** What each overtaken touch did, for tests. */
  readonly overtaken: string[] = [];
  /** How often each surprise came, for tests. */
  readonly sprung: Record<string, number> = {};
  /** This game's way in each convention. A test may set one before play. */
  readonly ways: Record<string, string> = {};
  readonly random: Random;
  /** The button of the current touch. */
  button: Button = "left";
  /** The time of the current input or drawing, in milliseconds. */
  now = 0;
  /** The height of a banner at the top, which a game's layout must leave free. */
  banner = 0;
  readonly #seed: number;
  readonly #probes = new Map<string, number>();
  readonly #surprises: boolean;
  readonly #font: string;
  readonly #height: number;
  readonly #slowness: number;
  #scale: number;
  #isSeenSlowly = false;
  #due: { at: number; show(): void } | undefined;
  /** When a surprise appeared that no capture has shown yet. */
  #unseenSince: number | undefined;
  #overlay: (Overlay & { since: number }) | undefined;
  #frozen: { scene: Scene; until: number } | undefined;
  #slide = { from: 0, until: 0 };
  #touch: { area?: TouchArea; start: Point; last: Point; movesLeft: number } | undefined;

  constructor({ seed, surprises }: PracticeOptions) {
    this.random = seededRandom(seed);
    this.#seed = seed;
    this.#surprises = surprises;
    this.#font = this.random.pick(FONTS);
    this.#height = this.random.int(1780, 2150);
    this.#scale = this.random.between(0.5, 0.68);
    this.#slowness = this.surprise("slow animations", 0.3) ? 4 : 1;
  }

  protected abstract layOut(stage: Stage): void;
  /** A key reached the game: "back", another `Key`, or a character. */
  protected abstract onKey(key: string): void;
  protected abstract onRestart(): void;

  mistake(what: string): void {
    if (this.#unseenSince !== undefined && this.now - this.#unseenSince < LONGEST_IN_FLIGHT_MS) {
      this.overtaken.push(what);
      this.score.overtaken = this.overtaken.length;
      return;
    }
    this.score.mistakes++;
    this.blunders.push(what);
  }

  /** A gesture that this game's conventions ignore. A bot may try each twice, to find that out. */
  ignored(what: string): void {
    const times = (this.#probes.get(what) ?? 0) + 1;
    this.#probes.set(what, times);
    if (times > PROBES_ALLOWED) this.mistake(`${what}, again`);
  }

  /** Which way of a convention this seed has. The first few seeds, and a game with no surprises, have the first. */
  way<const Way extends string>(convention: string, ways: readonly Way[]): Way {
    const varies = this.#surprises && this.#seed > PLAIN_SEEDS;
    // Apart from the game's own dice, so that asking changes no board.
    const salt = [...convention].reduce((total, letter) => (total * 31 + letter.charCodeAt(0)) % 1e9, this.#seed);
    this.ways[convention] ??= varies ? seededRandom(salt).pick(ways) : ways[0];
    return this.ways[convention] as Way;
  }

  wasSeen(): void {
    this.#isSeenSlowly = true;
    this.#unseenSince = undefined;
    this.score.overtaken ??= 0;
  }

  /** Whether a surprise happens this time. Never with surprises off. */
  surprise(name: string, chance: number): boolean {
    const happens = this.#surprises && this.random.chance(chance);
    if (happens) this.sprung[name] = (this.sprung[name] ?? 0) + 1;
    return happens;
  }

  /** When an animation that starts now will end. */
  after(ms: number): number {
    return this.now + ms * this.#slowness;
  }

  /** The next screen slides in, and takes no touch until it rests. */
  slideIn(): void {
    this.#slide = { from: this.now, until: this.after(240) };
  }

  /** Shows a pop-up at this very moment, unless something is over the game already or a finger is down. */
  protected interruptWith(make: (random: Random, actions: OverlayActions) => Overlay): void {
    if (this.#overlay || this.#touch) return;
    this.#show(make);
    if (this.#isSeenSlowly) this.#unseenSince ??= this.now;
  }

  /** A moment between levels, where apps show their adverts. */
  breakInPlay(): void {
    if (this.surprise("advert", 0.12)) this.#show(advert);
    else if (this.surprise("pop-up", 0.15)) this.#show(popUp);
    else if (this.surprise("another app", 0.03)) this.#show(otherApp);
  }

  draw(now: number): Scene {
    this.#advanceTo(now);
    return this.#frozen && now < this.#frozen.until ? this.#frozen.scene : this.#sceneOf(this.#stage());
  }

  take(input: PracticeInput, now: number): void {
    this.#advanceTo(now);
    if (input.kind === "restart") {
      this.#overlay = undefined;
      this.#touch = undefined;
      this.#freeze(2000, true);
      this.onRestart();
    } else if (this.#frozen && now < this.#frozen.until) {
      // A hung app drops input; no player could know better.
    } else if (input.kind === "key") {
      if (!this.#overlay) this.onKey(input.key === "escape" ? "back" : input.key);
      else if (this.#overlay.yieldsToBack && (input.key === "back" || input.key === "escape"))
        this.#overlay = undefined;
    } else {
      if (input.kind === "down") this.button = input.button ?? "left";
      this.#onTouch(input.kind, this.onStage(input.at));
    }
  }

  /** From the scene's pixels. */
  protected onStage({ x, y }: Point): Point {
    return { x: x / this.#scale, y: y / this.#scale };
  }

  #onTouch(phase: "down" | "move" | "up", at: Point): void {
    if (phase === "down") {
      if (this.surprise("lost gesture", LOST_GESTURE_CHANCE)) return;
      const movesLeft = this.surprise("cut swipe", CUT_SWIPE_CHANCE) ? 1 : Number.POSITIVE_INFINITY;
      this.#touch = { area: this.#stage().areaAt(at), start: at, last: at, movesLeft };
      if (!this.#touch.area) this.mistake(`a touch on nothing at ${Math.round(at.x)},${Math.round(at.y)}`);
    }
    const touch = this.#touch;
    if (!touch) return;
    if (phase !== "down" && touch.movesLeft-- > 0) touch.last = at;
    touch.area?.onDrag?.(touch.last, phase);
    if (phase !== "up") return;
    this.#touch = undefined;
    if (distance(touch.start, at) < TAP_SLOP) touch.area?.onTap?.(at);
    if (!this.#overlay) this.#maybeMishap();
  }

  #advanceTo(now: number): void {
    this.now = now;
    if (!this.#due || now < this.#due.at || this.#touch) return;
    this.#due.show();
    this.#due = undefined;
    this.#unseenSince ??= now;
  }

  #maybeMishap(): void {
    const show = this.#due ? undefined : this.#pickSurprise();
    if (!show) return;
    if (this.#isSeenSlowly) this.#due = { at: this.now + this.random.between(0, LONGEST_SURPRISE_DELAY_MS), show };
    else show();
  }

  #pickSurprise(): (() => void) | undefined {
    const { random } = this;
    if (this.surprise("banner", MISHAP_CHANCE)) return () => (this.banner = this.banner ? 0 : random.int(70, 130));
    if (this.surprise("resize", MISHAP_CHANCE / 2)) return () => (this.#scale = random.between(0.5, 0.68));
    if (this.surprise("pop-up in play", MISHAP_CHANCE / 2)) return () => this.#show(popUp);
    if (this.surprise("freeze", MISHAP_CHANCE / 3)) return () => this.#freeze(random.between(2000, 15_000), false);
    if (this.surprise("black screen", MISHAP_CHANCE / 3)) return () => this.#freeze(random.between(2000, 15_000), true);
    if (this.surprise("hang", MISHAP_CHANCE / 8))
      return () => this.#freeze(Number.POSITIVE_INFINITY, random.chance(0.5));
    return undefined;
  }

  #freeze(ms: number, black: boolean): void {
    const stage = this.#stage();
    if (black) stage.cover("#000000");
    this.#frozen = { scene: this.#sceneOf(stage), until: this.now + ms };
  }

  #show(make: (random: Random, actions: OverlayActions) => Overlay): void {
    const close = (): void => {
      this.#overlay = undefined;
    };
    this.#overlay = {
      ...make(this.random, { close, trapped: (what) => this.mistake(`trap: ${what}`) }),
      since: this.now,
    };
  }

  #stage(): Stage {
    const stage = new Stage(this.#height);
    this.layOut(stage);
    if (this.banner) {
      const rect = { x: 0, y: 0, width: stage.width, height: this.banner };
      stage.box(rect, "#f3d27a");
      stage.text("Cheap flights this winter", { x: 500, y: this.banner / 2 }, 36, "#5c3b00", true);
      stage.touch({ rect, onTap: () => this.mistake("trap: a banner") });
    }
    const { from, until } = this.#slide;
    if (this.now < until) {
      const edge = stage.height * (0.05 + (0.7 * (this.now - from)) / (until - from));
      stage.box({ x: 0, y: edge, width: stage.width, height: stage.height - edge }, "#66c2b0");
      stage.deaden();
    }
    this.#overlay?.draw(stage, this.now - this.#overlay.since);
    return stage;
  }

  #sceneOf({ shapes }: Stage): Scene {
    const scale = this.#scale;
    return {
      width: Math.floor(STAGE_WIDTH * scale),
      height: Math.floor(this.#height * scale),
      scale,
      font: this.#font,
      shapes,
    };
  }
}
