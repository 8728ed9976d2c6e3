import type { DependencyContainer } from "tsyringe";
import type { Clock } from "../base/clock.ts";
import type { Store } from "../base/store.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { Hands } from "../screen/hands.ts";
import type { Act } from "../screen/moves.ts";
import type { Screen } from "../screen/screen.ts";

/** All that an action can see and do. */
export interface Bot {
  readonly screen: Screen;
  readonly act: Act;
  readonly input: Hands;
  readonly eyes: Eyes;
  readonly clock: Clock;
  readonly store: Store;
  /** Aborts when the run is cancelled, or reaches a limit. */
  readonly signal: AbortSignal;
  /** The run's container, for services of your own. */
  readonly services: DependencyContainer;
  /** The run ends at its first gestures, showing them and making none. */
  readonly dryRun: boolean;
  log(message: string): void;
  /** Shows a person the board as it stands, a string per row. */
  showBoard(rows: string[]): void;
  /** The last gestures got somewhere, so the bot is not stuck. */
  progress(): void;
  /** A board or level was won. Ends the run when `--count` is reached. */
  complete(): void;
}

/** A machine is an action too, so machines nest. Returning "done" ends the machine or `repeat` that called it. */
// biome-ignore lint/suspicious/noConfusingVoidType: any async function that returns nothing is an action
export type Action<Context = Bot> = (bot: Context) => Promise<void | "done"> | void | "done";
