import { type Action, type Bot, BotError, isMiss, locator, type Match, menuState, type Rect, state } from "tapwright";
import type { Menu } from "../reader/menus.ts";
import type { AppFlow } from "./app-flow.ts";

const TURN_MS = 4000;
const TRIES_TO_TURN = 3;

const monthIndex = (text: string): number => Number(text.slice(0, 4)) * 12 + Number(text.slice(5)) - 1;

/** Works through the calendar from the newest month back. With `oneDay`, it plays only the newest open day. */
class Calendar {
  readonly #finished = new Set<number>();
  #reachedNewest = false;
  #opened: { month: number; wins: number } | undefined;

  constructor(
    private readonly flow: AppFlow,
    private readonly oneDay: boolean,
  ) {}

  /** The restart sheet came instead of a board, so every open day of that month is done. */
  refused(): void {
    if (this.#opened) this.#finished.add(this.#opened.month);
  }

  async visit(bot: Bot, { menu, frame }: Match<{ menu: Menu }>): Promise<"done" | undefined> {
    const { options, menus, loop } = this.flow;
    const month = menu.month();
    if (!month) return undefined;
    const [oldest, newest] = [
      options.from ? monthIndex(options.from) : 0,
      options.to ? monthIndex(options.to) : Number.POSITIVE_INFINITY,
    ];
    if (!this.#reachedNewest && month.index < newest && (await this.#turn(bot, menu, "right"))) return undefined;
    this.#reachedNewest = true;
    const isDone = month.isFull || this.#finished.has(month.index);
    if (this.oneDay && (isDone || (this.#opened && loop.wins(bot) > this.#opened.wins))) return "done";
    if (!isDone && month.index <= newest && month.index >= oldest) {
      const play = await bot.screen.find(menus.button(["calendar"], "play", "continue"), frame);
      await play?.tap();
      if (play) this.#opened = { month: month.index, wins: loop.wins(bot) };
      return undefined;
    }
    if (month.index > oldest && (await this.#turn(bot, menu, "left"))) return undefined;
    bot.log(`Every daily challenge back to ${month.line.text} is done.`);
    return "done";
  }

  /** False when there is no month that way. */
  async #turn({ screen, progress }: Bot, from: Menu, direction: "left" | "right"): Promise<boolean> {
    const { menus } = this.flow;
    const calendar = menus.screen("calendar");
    const elsewhere = locator("another month", async (frame, eyes) => {
      const found = await calendar.find(frame, eyes);
      return !isMiss(found) && found.menu.month()?.index === from.month()?.index ? undefined : {};
    });
    const chevron = menus.target(["calendar"], `the ${direction} chevron`, (menu) => menu.monthChevron(direction));
    for (let tries = 0; tries < TRIES_TO_TURN; tries++) {
      // Only a calendar at rest proves that there is no chevron.
      const found = await screen.watchFor(chevron, { timeoutMs: direction === "left" ? 1500 : 300 });
      if (await screen.find(elsewhere, found?.frame)) return true;
      if (!found) return false;
      await found.tap();
      if (await screen.watchFor(elsewhere, { timeoutMs: TURN_MS })) {
        progress();
        return true;
      }
    }
    throw new BotError("stuck", `The calendar's ${direction} chevron does nothing.`);
  }
}

type InCalendar<Seen> = Bot & { context: Calendar; match: Match<Seen> };

export function dailyMode(flow: AppFlow, name: "daily" | "today"): Action {
  const { menus } = flow;
  const states = {
    home: menuState(menus.button(["home"], "daily"), ["calendar"]),
    calendar: state({
      when: menus.screen("calendar"),
      do: (bot: InCalendar<{ menu: Menu }>) => bot.context.visit(bot, bot.match),
      next: ["board", "restart sheet"],
    }),
    "restart sheet": state({
      when: menus.button(["restart-sheet"], "cancel"),
      next: ["calendar"],
      async do({ match, context }: InCalendar<{ box: Rect }>) {
        context.refused();
        await match.tap();
      },
    }),
  };
  return flow.mode(name, states, () => new Calendar(flow, name === "today"));
}
