import { type Eyes, type Frame, type Locator, locator, miss, type Rect } from "tapwright";
import type { Board, Reading } from "../reader/board.ts";
import type { Labels } from "../reader/labels.ts";
import { Menu, type ScreenName } from "../reader/menus.ts";
import { readBoard } from "../reader/read-board.ts";

const readings = new WeakMap<Frame, Reading>();

function readingOf(frame: Frame, { digits }: Eyes): Reading {
  const reading = readings.get(frame) ?? readBoard(frame, digits);
  readings.set(frame, reading);
  return reading;
}

export const anyBoard: Locator<Board> = locator("a board", (frame, eyes) => {
  const reading = readingOf(frame, eyes);
  if (reading.kind !== "board") return miss(reading.kind === "doubtful" ? reading.reason : "no grid with clues shows");
  return reading.board.dimmed ? miss("it is dimmed behind something") : reading.board;
});

export const doubtfulBoard: Locator<{ reason: string }> = locator("a board that cannot be read", (frame, eyes) => {
  const reading = readingOf(frame, eyes);
  return reading.kind === "doubtful" ? reading : undefined;
});

/** Locators for the app's menus, in a profile's words. */
export class MenuSights {
  readonly #menu: Locator<Menu>;

  constructor(labels: Labels) {
    this.#menu = locator("a menu", async (frame, eyes) => {
      // An event's board has a countdown and a numbered badge too, on the hint button.
      const menu = new Menu(frame, await eyes.ocr.read(frame), labels);
      return menu.name === "event-map" && readingOf(frame, eyes).kind !== "absent" ? new Menu(frame, [], labels) : menu;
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
    return this.#on(names, `${what} on the ${names.join(" or ")} screen`, (menu) => {
      const box = pick(menu)?.box;
      return box && { menu, box };
    });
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
