import type { Host } from "./host.ts";
import { wonScreen } from "./menus.ts";

const CHALLENGE_EVERY = 5;
const BOARDS_A_CHALLENGE = 4;

/** Levels without end. Every so often one is a challenge: four boards back to back. */
export class Levels {
  #number: number;
  #challengeBoards = 0;

  constructor(private readonly app: Host) {
    this.#number = app.random.int(1, 400);
  }

  get #isChallenge(): boolean {
    return this.#number % CHALLENGE_EVERY === 0;
  }

  get label(): string {
    return this.#isChallenge ? "Challenge" : `Level ${this.#number}`;
  }

  play(): void {
    const { app } = this;
    const home = (): void => app.goHome();
    app.startBoard(
      this.label,
      `${this.#number}.${this.#challengeBoards}`,
      app.random.pick([5, 10, 10, 15, 15, 20]),
      home,
      (picture) => {
        const wasChallenge = this.#isChallenge;
        if (wasChallenge && ++this.#challengeBoards < BOARDS_A_CHALLENGE) return this.play();
        this.#challengeBoards = 0;
        this.#number++;
        const next = (): void => {
          this.play();
          app.breakInPlay();
        };
        const buttons: [string, () => void][] = wasChallenge
          ? [["Continue", home]]
          : [
              [this.#isChallenge ? "Challenge" : "Next Level", next],
              ["Main", home],
            ];
        app.show(
          wonScreen(app, {
            heading: [wasChallenge ? "Challenge Completed!" : "Level Completed!"],
            colour: "#3f8be8",
            picture,
            buttons,
          }),
        );
      },
    );
  }
}
