import { PracticeApp, type Stage } from "tapwright/practice";

const BLUE = { fill: "#2f72dd", ink: "#ffffff" };

/** A stand-in for your game, so that the bot runs before you point it at the real one. */
export class TinyGame extends PracticeApp {
  #screen: "menu" | "playing" | "won" = "menu";
  #height = 900;

  protected layOut(stage: Stage): void {
    stage.cover("#ffffff");
    if (this.#screen === "menu")
      stage.button(`Level ${this.score.solved + 1}`, stage.wide(900), BLUE, () => this.#play());
    if (this.#screen === "playing") stage.button("Catch me", stage.wide(this.#height), BLUE, () => this.#win());
    if (this.#screen !== "won") return;
    stage.text("Well done", { x: 500, y: 600 }, 90, "#20283a", true);
    stage.button("Continue", stage.wide(1200), BLUE, () => this.onRestart());
  }

  protected onKey(): void {}

  protected onRestart(): void {
    this.#screen = "menu";
  }

  #play(): void {
    this.#screen = "playing";
    this.#height = this.random.int(400, 1400);
  }

  #win(): void {
    this.#screen = "won";
    this.score.solved++;
  }
}
