import { clamp, type Point } from "../base/geometry.ts";
import type { PracticeOptions } from "../device/practice/game.ts";
import { PracticeApp } from "./app.ts";
import { offer } from "./overlays.ts";
import type { Stage } from "./stage.ts";

const [PAGE, INK] = ["#ffffff", "#20283a"];
const BLUE = { fill: "#2f72dd", ink: "#ffffff" };
const MISSIONS = [
  "Dig a tunnel",
  "Light a lamp",
  "Feed the mule",
  "Mend a cart",
  "Find a ruby",
  "Sweep the yard",
  "Oil the winch",
  "Wash the ore",
  "Ring the bell",
  "Daily login",
  "Count the picks",
  "Lock the gate",
];
const DAILY = "Daily login";
const REWARD = 200;
const LIST = { top: 420, row: 210 };
const TAP_SLOP = 25;
const CALM_SEEDS = 3;
/** Between two offers. */
const [SHORTEST_CALM_MS, LONGEST_CALM_MS] = [4000, 30_000];

/** An idle game to try chores on: a list of missions with one reward to claim, and a shop. From seed 4 on, offers pop up at any moment. */
export class IdleGame extends PracticeApp {
  gold = 450;
  /** How long the shop takes to answer. */
  delayMs = 0;
  readonly prices: Record<string, number> = { Lantern: 120, Pickaxe: 600, Drill: 5000 };
  readonly bought: string[] = [];
  #screen: "home" | "missions" | "shop" = "home";
  #hasClaimed = false;
  #scrolled = 0;
  #drag = { from: 0, scrolled: 0 };
  #orders: { item: string; at: number }[] = [];

  #nextOfferAt = Number.POSITIVE_INFINITY;

  constructor({ seed, surprises }: PracticeOptions) {
    super({ seed, surprises: false });
    if (surprises && seed > CALM_SEEDS) this.#nextOfferAt = this.random.between(0, LONGEST_CALM_MS / 2);
  }

  protected layOut(stage: Stage): void {
    if (this.now >= this.#nextOfferAt) {
      this.#nextOfferAt = this.now + this.random.between(SHORTEST_CALM_MS, LONGEST_CALM_MS);
      this.sprung.offer = (this.sprung.offer ?? 0) + 1;
      this.interruptWith(offer);
    }
    for (const { item } of this.#orders.filter(({ at }) => at <= this.now)) this.#deliver(item);
    this.#orders = this.#orders.filter(({ at }) => at > this.now);
    stage.cover(PAGE);
    if (this.#screen === "missions") this.#drawMissions(stage);
    if (this.#screen === "shop") this.#drawShop(stage);
    const top = { x: 0, y: 0, width: stage.width, height: LIST.top - 90 };
    stage.box(top, "#eef1f7");
    stage.touch({ rect: top });
    stage.text("Gold", { x: 620, y: 170 }, 56, INK, true);
    stage.text(String(this.gold), { x: 840, y: 170 }, 56, INK, true);
    if (this.#screen === "home") this.#drawHome(stage);
    else stage.chevron({ x: 90, y: 170 }, BLUE.fill, () => this.onRestart());
  }

  #drawHome(stage: Stage): void {
    stage.text("Tiny Mine", { x: 500, y: 620 }, 100, INK, true);
    stage.button("Missions", stage.wide(950), BLUE, () => this.#show("missions"));
    stage.button("Shop", stage.wide(1150), BLUE, () => this.#show("shop"));
  }

  protected onKey(key: string): void {
    if (key === "back") this.onRestart();
  }

  protected onRestart(): void {
    this.#show("home");
  }

  #show(screen: "home" | "missions" | "shop"): void {
    this.#screen = screen;
    this.#scrolled = 0;
  }

  #drawMissions(stage: Stage): void {
    const furthest = LIST.top + MISSIONS.length * LIST.row - stage.height;
    const onDrag = ({ y }: Point, phase: string): void => {
      if (phase === "down") this.#drag = { from: y, scrolled: this.#scrolled };
      if (Math.abs(y - this.#drag.from) > TAP_SLOP)
        this.#scrolled = clamp(this.#drag.scrolled + this.#drag.from - y, 0, furthest);
    };
    stage.touch({ rect: { x: 0, y: 0, width: stage.width, height: stage.height }, onDrag });
    for (const [i, name] of MISSIONS.entries()) {
      const y = LIST.top + i * LIST.row - this.#scrolled;
      stage.text(name, { x: 280, y: y + 50 }, 50, INK);
      if (name === DAILY && this.#hasClaimed) stage.text("Done", { x: 790, y: y + 50 }, 44, INK);
      else {
        const rect = { x: 650, y, width: 280, height: 100 };
        stage.button("Claim", rect, BLUE);
        stage.touch({ rect, onDrag, onTap: () => this.#claim(name) });
      }
    }
  }

  #claim(name: string): void {
    if (name !== DAILY) {
      this.mistake(`a claim of "${name}", which is not done`);
      return;
    }
    this.#hasClaimed = true;
    this.gold += REWARD;
    this.score.solved++;
  }

  #drawShop(stage: Stage): void {
    for (const [i, [item, price]] of Object.entries(this.prices).entries()) {
      const y = LIST.top + i * LIST.row;
      stage.text(item, { x: 190, y: y + 50 }, 50, INK);
      stage.text(String(price), { x: 490, y: y + 50 }, 50, INK);
      stage.button("Buy", { x: 680, y, width: 250, height: 100 }, BLUE, () =>
        this.#orders.push({ item, at: this.now + this.delayMs }),
      );
    }
  }

  #deliver(item: string): void {
    if (this.gold < this.prices[item]) {
      this.mistake(`a ${item} that there is no gold for`);
      return;
    }
    this.gold -= this.prices[item];
    this.bought.push(item);
  }
}
