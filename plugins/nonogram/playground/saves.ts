// Keeps the games in play across a reload and a restart, and the same in every tab.
import { formatJson, parseJson } from "../engine/formats/json.ts";
import { Game } from "./game.ts";

const SAVE_VERSION = 1;
/** The one in play, and those before it that Undo can bring back. */
const GAMES_KEPT = 3;
const UNDOS_KEPT = 30;

interface Save {
  version: number;
  nextSeed: number;
  games: { puzzle: string; cells: number[]; history: number[][] }[];
}

/** So that no version overwrites another's save. */
const slotOf = (key: string): string => `${SAVE_VERSION} ${key}`;

/** Under `key`, which tells this server's puzzles from those of another that had its port. */
export function saveGames(key: string, games: Game[], nextSeed: number): void {
  const kept = games.slice(-GAMES_KEPT).map(({ puzzle, grid, history }) => ({
    puzzle: formatJson(puzzle),
    cells: [...grid.cells],
    history: history.slice(-UNDOS_KEPT).map(({ cells }) => [...cells]),
  }));
  try {
    localStorage.setItem(slotOf(key), JSON.stringify({ version: SAVE_VERSION, nextSeed, games: kept } satisfies Save));
  } catch {
    // A full or forbidden storage costs only the save.
  }
}

export function whenSavedElsewhere(key: string, follow: () => void): void {
  addEventListener("storage", (event) => event.key === slotOf(key) && follow());
}

export function savedGames(key: string, handsHints: boolean): { games: Game[]; nextSeed: number } | undefined {
  try {
    const { version, nextSeed, games }: Save = JSON.parse(localStorage.getItem(slotOf(key)) ?? "{}");
    if (version !== SAVE_VERSION) return undefined;
    const restored = games.map(({ puzzle, cells, history }) => {
      const game = new Game(parseJson(puzzle), handsHints);
      for (const earlier of history) {
        game.grid.cells.set(earlier);
        game.begin();
      }
      game.grid.cells.set(cells);
      return game;
    });
    return { games: restored, nextSeed };
  } catch {
    return undefined;
  }
}
