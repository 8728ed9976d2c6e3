import type { PracticeFactory } from "../device/practice/game.ts";

/** What says which practice game a run plays. */
export interface PracticeSetup {
  plugin?: { practice?: PracticeFactory };
  machineName?: string;
  /** It is made of plain steps. */
  isChore?: boolean;
}

/** The plugin's practice game. A chore that has none practises on the idle game. */
export function practiceOf({ plugin, machineName, isChore }: PracticeSetup): PracticeFactory | undefined {
  if (!plugin?.practice && isChore)
    return async (options) => new (await import("../practice/idle-game.ts")).IdleGame(options);
  const game = plugin?.practice;
  return game && ((options) => game({ ...options, machine: machineName }));
}
