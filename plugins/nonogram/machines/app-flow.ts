import {
  type Action,
  type Bot,
  BotError,
  either,
  type Locator,
  machine,
  menuState,
  type PuzzleLoop,
  perRun,
  type Rect,
  recoveryLadder,
  type State,
  state,
  surprises,
  unreadable,
} from "tapwright";
import type { NonogramOptions } from "../options.ts";
import type { Board } from "../reader/board.ts";
import { anyBoard, MenuLocators } from "./locators.ts";
import { boardLoop } from "./loop.ts";

const MOST_RETRIES = 2;

/** What the modes share: the puzzle loop, and a state for each screen that leads back to the home screen. */
export class AppFlow {
  readonly loop: PuzzleLoop<Board>;
  readonly menus: MenuLocators;
  /** How often the lives have run out since that number of wins. */
  readonly #retriesOf = perRun(() => ({ wins: 0, count: 0 }));

  constructor(readonly options: NonogramOptions) {
    this.loop = boardLoop(options);
    this.menus = new MenuLocators(options.labels);
  }

  /** A state that taps what was found, on a screen that says the last board was won. */
  winning(when: Locator<{ box: Rect }>, next: string[]): State {
    return {
      when,
      next,
      onlyIf: (bot) => this.loop.mayHaveWon(bot),
      do: (bot) => {
        this.loop.won(bot);
        return bot.match.tap();
      },
    };
  }

  leavingMap(): State {
    return menuState(
      this.menus.target(["event-map"], "Back", (menu) => menu.backChevron()),
      ["home"],
    );
  }

  /** A mode is its own states, laid over those that every mode needs. */
  mode(name: string, own: Record<string, State>, context?: () => unknown): Action {
    const { menus, options } = this;
    const states: Record<string, State> = {
      board: this.loop.eachBoard(["daily won", "level won", "event won"]),
      "restart sheet": menuState(menus.button(["restart-sheet"], "cancel"), ["calendar"]),
      "out of lives": state({
        when: menus.button(["out-of-lives"], "retry"),
        do: (bot) => this.#retry(bot, bot.match.tap),
      }),
      award: this.winning(menus.button(["award"], "collect"), ["calendar"]),
      "daily won": this.winning(menus.button(["daily-won"], "continue"), ["calendar", "award"]),
      "event won": this.winning(menus.button(["event-won"], "continue"), ["event map"]),
      "level won": this.winning(menus.button(["level-won"], "main", "continue"), ["home"]),
      calendar: menuState(menus.button(["calendar"], "main"), ["home"]),
      "event map": this.leavingMap(),
      ...own,
      ...this.lastResorts(),
    };

    return machine(name, states, {
      context,
      recover: recoveryLadder({ dismiss: options.labels.dismiss, goHome: (bot) => this.#stepHome(bot) }),
    });
  }

  /** For screens that no state of the game's claims. */
  lastResorts(unreadableMs?: number): Record<string, State> {
    return {
      ...surprises(this.options.labels.dismiss),
      "unreadable board": unreadable(
        anyBoard,
        "Make the game larger on screen, or finish this board by hand.",
        unreadableMs,
      ),
    };
  }

  /** Starting over is free, unlike the second chance beside it. Failing again and again means the bot is at fault. */
  async #retry(bot: Bot, tap: () => Promise<void>): Promise<void> {
    const retries = this.#retriesOf(bot);
    const wins = this.loop.wins(bot);
    if (retries.wins !== wins) Object.assign(retries, { wins, count: 0 });
    this.loop.lost(bot);
    if (retries.count >= MOST_RETRIES)
      throw new BotError(
        "out-of-lives",
        "The game keeps running out of lives. Check the saved frame, and play this board by hand.",
      );
    await tap();
    if (await bot.screen.watchFor(anyBoard, { timeoutMs: 5000 })) retries.count++;
  }

  async #stepHome({ screen }: Bot): Promise<void> {
    const { menus } = this;
    const wayHome = either(
      menus.target(["unknown"], "the Main tab", (menu) => menu.label("daily") && menu.label("main")),
      menus.button(["calendar", "level-won"], "main"),
      menus.target(["event-map"], "Back", (menu) => menu.backChevron()),
    );
    await (await screen.find(wayHome))?.tap();
  }
}
