import type { Rect } from "tapwright";
import { PracticeApp, type Stage } from "tapwright/practice";
import { grown } from "tapwright/vision";
import { solve } from "../engine/solve.ts";
import { drawTube, HEADROOM, LAYER_HEIGHT, type Look, randomLook } from "./look.ts";

interface Layer {
  colour: number;
  hidden: boolean;
}

const LIFT = 44;
const SOLID_SPACE = "#70737a";
const TRAPS = ["+1 Tube", "Hint"];

/** Our own drawing of a water-sort app. It keeps the rules by itself, apart from the solver's. */
export class WaterSortApp extends PracticeApp {
  readonly look: Look = randomLook(this.random);
  /** How many levels had hidden layers, and how often one was restarted. */
  readonly tally = { hiddenLevels: 0, restarts: 0 };
  #number = this.random.int(1, 300);
  #screen: "menu" | "level" | "sorted" | "won" = "menu";
  #capacity = 4;
  #dealt: Layer[][] = [];
  #tubes: Layer[][] = [];
  #held: number | undefined;
  /** Pours under way: the target shows as it was, and the source is away, until they end. */
  #pours: { from: number; to: number; before: Layer[]; until: number }[] = [];
  #wonAt: number | undefined;
  #deafUntil = 0;

  protected layOut(stage: Stage): void {
    const { look } = this;
    if (this.#wonAt !== undefined && this.now >= this.#wonAt) this.#finish();
    stage.cover(look.paper);
    for (let i = 0; i < 9; i++)
      stage.line(
        [
          { x: i * 170 - 300, y: 0 },
          { x: i * 170, y: stage.height },
        ],
        look.streak,
        40,
      );
    const green = { fill: "#2fa84f", ink: "#ffffff" };
    if (this.#screen === "level" || this.#screen === "sorted") this.#drawLevel(stage);
    else stage.text(this.#screen === "won" ? "Victory" : "Tube Sort", { x: 500, y: 480 }, 100, look.ink, true);
    if (this.#screen === "menu") stage.button(`Level ${this.#number}`, stage.wide(1300), green, () => this.#enter());
    if (this.#screen === "sorted")
      stage.button("Next Level", stage.wide(stage.height - 260), green, () => this.#enter());
    if (this.#screen !== "won") return;
    stage.button("Watch for coins", stage.wide(1120), { fill: "#c9711a", ink: "#ffffff" }, () =>
      this.mistake("trap: an advert for coins"),
    );
    stage.button("Next", stage.wide(1300), green, () => {
      this.#enter();
      this.breakInPlay();
    });
  }

  protected onKey(key: string): void {
    if (key === "back") this.onRestart();
  }

  protected onRestart(): void {
    if (this.#wonAt !== undefined) this.#finish();
    this.#screen = "menu";
    this.#held = undefined;
  }

  #finish(): void {
    this.#screen = "won";
    this.#wonAt = undefined;
    this.#dealt = [];
    this.#number++;
    const ending = this.way("ending", ["announced", "sorted tubes stay", "next level"]);
    if (ending === "announced") this.slideIn();
    else if (ending === "next level") this.#enter();
    else this.#screen = "sorted";
  }

  #enter(): void {
    if (!this.#dealt.length) this.#deal();
    this.#screen = "level";
    this.slideIn();
  }

  #deal(): void {
    const { random } = this;
    const capacity = random.pick([4, 4, 4, 5]);
    const hides = random.chance(0.35);
    const colours = random.int(3, hides ? 7 : 10);
    let tubes: number[][];
    do {
      const layers = random.shuffled(Array.from({ length: colours * capacity }, (_, i) => i % colours));
      tubes = Array.from({ length: colours + 2 }, (_, i) => layers.slice(i * capacity, (i + 1) * capacity));
    } while (
      tubes.some((tube) => new Set(tube).size === 1) ||
      !solve({ capacity, tubes: tubes.map((tube) => tube.map(String)) }, { solver: "greedy" }).solvable
    );
    if (hides) this.tally.hiddenLevels++;
    this.#capacity = capacity;
    this.#dealt = tubes.map((tube) => tube.map((colour) => ({ colour, hidden: hides })));
    this.#startOver();
  }

  #startOver(): void {
    this.#tubes = structuredClone(this.#dealt);
    this.#held = undefined;
    this.#pours = [];
    for (const tube of this.#tubes) this.#uncover(tube);
  }

  #uncover(tube: Layer[]): void {
    for (let i = tube.length - 1; i >= 0 && tube[i].colour === tube[tube.length - 1].colour; i--)
      tube[i].hidden = false;
  }

  #boxOf(tube: number): Rect {
    const count = this.#tubes.length;
    const perRow = count > 5 ? Math.ceil(count / 2) : count;
    const row = Math.floor(tube / perRow);
    const inRow = row ? count - perRow : perRow;
    const height = this.#capacity * LAYER_HEIGHT + HEADROOM;
    return {
      x: 500 + ((tube % perRow) - (inRow - 1) / 2) * 156 - this.look.width / 2,
      y: 370 + this.banner + row * (height + 130),
      width: this.look.width,
      height,
    };
  }

  #drawLevel(stage: Stage): void {
    const { look } = this;
    this.#pours = this.#pours.filter(({ until }) => until > this.now);
    stage.text(`Level ${this.#number}`, { x: 500, y: 190 + this.banner }, 52, look.ink, true);
    this.#tubes.forEach((tube, i) => {
      const box = this.#boxOf(i);
      const pour = this.#pours.find(({ from, to }) => from === i || to === i);
      stage.touch({
        rect: grown(box, 20),
        onTap: () => (pour ? this.mistake("a tap on a tube that is pouring") : this.#tap(i)),
      });
      if (pour?.from === i) return;
      if (pour)
        stage.box(
          {
            x: box.x + box.width / 2 - 5,
            y: box.y - 80 + (Math.floor((pour.until - this.now) / 200) % 2) * 30,
            width: 10,
            height: 160,
          },
          look.liquids[tube[tube.length - 1].colour],
        );
      const selection = this.way("selection", ["lift", "glow"]);
      const lifts = selection === "lift";
      if (this.#held === i && selection === "glow") stage.box(grown(box, 12), "rgba(255,200,60,0.35)", 30);
      drawTube(
        stage,
        look,
        { ...box, y: box.y - (this.#held === i && lifts ? LIFT : 0) },
        (pour?.before ?? tube).map(({ colour, hidden }) => (hidden ? undefined : colour)),
        this.way("space", ["clear", "clear", "clear", "solid"]) === "solid" ? SOLID_SPACE : undefined,
      );
    });
    ["Restart", ...TRAPS].forEach((label, i) => {
      const onTap = (): void => {
        this.tally.restarts++;
        this.#startOver();
      };
      stage.button(
        label,
        { x: 60 + i * 305, y: stage.height - 150, width: 270, height: 90 },
        { fill: "#3f6fd0", ink: "#ffffff" },
        TRAPS.includes(label) ? () => this.mistake(`trap: ${label}`) : onTap,
      );
    });
    if (this.#wonAt !== undefined || this.#screen === "sorted") stage.deaden();
  }

  #tap(to: number): void {
    if (this.now < this.#deafUntil) {
      this.ignored("a tap just after a pour");
      return;
    }
    const from = this.#held;
    const target = this.#tubes[to];
    this.#held = from === undefined && target.length ? to : undefined;
    if (from === undefined && !target.length) this.ignored("a tap on an empty tube");
    if (from === undefined || from === to) return;
    const source = this.#tubes[from];
    const { colour } = source[source.length - 1];
    if (target.length === this.#capacity || (target.length && target[target.length - 1].colour !== colour)) {
      this.mistake("an illegal pour");
      return;
    }
    if (this.way("readiness", ["prompt", "slow"]) === "slow") this.#deafUntil = this.after(400) + 350;
    this.#pours.push({ from, to, before: [...target], until: this.after(400) });
    const fullAt = Math.min(
      this.#capacity,
      this.way("pouring", ["liquid", "liquid", "balls"]) === "balls" ? target.length + 1 : this.#capacity,
    );
    while (source.at(-1)?.colour === colour && target.length < fullAt) target.push(source.pop() as Layer);
    this.#uncover(source);
    if (
      !this.#tubes.every(
        (tube) =>
          !tube.length || (tube.length === this.#capacity && tube.every((layer) => layer.colour === tube[0].colour)),
      )
    )
      return;
    this.score.solved++;
    this.#wonAt = this.after(800);
  }
}
