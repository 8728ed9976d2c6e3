import { either, guarded, isMiss, type Locator, locator, miss, type Reader, type Rect, reader } from "tapwright";
import type { Board } from "../reader/board.ts";
import type { Labels } from "../reader/labels.ts";
import { Menu, readMenu, type ScreenName } from "../reader/menus.ts";
import { readBoard } from "../reader/read-board.ts";

/** A nonogram board whose clues check out. */
export const anyBoard: Reader<Board> = reader("a board", (frame, { digits }) => readBoard(frame, digits), {
  isDimmed: ({ dimmed }) => dimmed,
});

export function summaryOf({ rows, columns, cells }: Board): Pick<Board, "rows" | "columns" | "cells"> {
  return { rows, columns, cells };
}

const KNOWN_BY_SEVERAL_MARKS: ScreenName[] = ["home", "calendar", "event-map"];
const boardReadOrNot = either(anyBoard, anyBoard.doubtful);

/** Locators for the app's menus, in a profile's words. */
export class MenuLocators {
  readonly #menu: Locator<Menu>;

  constructor(labels: Labels) {
    this.#menu = locator("a menu", async (frame, eyes) => {
      const menu = await readMenu(frame, eyes, labels);
      // An event's board has a countdown and a numbered badge too, on the hint button.
      const isBoard = menu.name === "event-map" && !isMiss(await boardReadOrNot.find(frame, eyes));
      return isBoard ? new Menu(frame, [], labels) : menu;
    });
  }

  screen(...names: ScreenName[]): Locator<{ menu: Menu }> {
    return this.#on(names, `the ${names.join(" or ")} screen`, (menu) => ({ menu }));
  }

  /** Something to tap on one of these screens. */
  target(
    names: ScreenName[],
    what: string,
    pick: (menu: Menu) => { box: Rect } | undefined,
  ): Locator<{ menu: Menu; box: Rect }> {
    const target = this.#on(names, `${what} on the ${names.join(" or ")} screen`, (menu) => {
      const box = pick(menu)?.box;
      return box && { menu, box };
    });
    return guarded(target, { known: names.every((name) => KNOWN_BY_SEVERAL_MARKS.includes(name)) });
  }

  button(names: ScreenName[], ...labels: (keyof Labels)[]): Locator<{ menu: Menu; box: Rect }> {
    return this.target(names, `the ${labels.join(" or ")} button`, (menu) =>
      labels.map((key) => menu.label(key)).find(Boolean),
    );
  }

  #on<T extends object>(names: ScreenName[], description: string, pick: (menu: Menu) => T | undefined): Locator<T> {
    return locator(description, async (frame, eyes) => {
      const menu = (await this.#menu.find(frame, eyes)) as Menu;
      return names.includes(menu.name)
        ? (pick(menu) ?? miss("that screen shows, without it"))
        : miss(`the screen is ${menu.name}`);
    });
  }
}
