import { type Action, menuState, type State, state } from "tapwright";
import { says } from "tapwright/vision";
import type { AppFlow } from "./app-flow.ts";

/** A map with nothing to play for this long is finished, not animating. */
const FINISHED_MS = 12_000;
/** A card that leads to no win this often is for some other kind of game. */
const MOST_FRUITLESS_VISITS = 3;

/** Which events one run of the mode has been to, and with what result. */
class Tour {
  /** The card that was last tapped. */
  entered: string | undefined;
  readonly #visits = new Map<string, { count: number; wins: number }>();

  isWorthVisiting(name: string, wins: number): boolean {
    return this.#fruitlessVisits(name, wins) < MOST_FRUITLESS_VISITS;
  }

  enter(name: string, wins: number): void {
    this.entered = name;
    this.#visits.set(name, { count: this.#fruitlessVisits(name, wins) + 1, wins });
  }

  finishEntered(wins: number): void {
    if (this.entered) this.#visits.set(this.entered, { count: MOST_FRUITLESS_VISITS, wins });
  }

  #fruitlessVisits(name: string, wins: number): number {
    const known = this.#visits.get(name);
    return known && (known.wins === wins || known.count >= MOST_FRUITLESS_VISITS) ? known.count : 0;
  }
}

/** Plays each event on the home screen, or the one that the profile names, to its end. */
export function eventMode(flow: AppFlow): Action {
  const { menus, loop, options } = flow;
  const back = flow.leavingMap();
  const entry = menuState(
    menus.target(["event-map"], "Play or the lit stop", (menu) => menu.eventEntry()),
    ["board"],
  );
  // biome-ignore lint/suspicious/noExplicitAny: a list of states holds matches of any type
  const states: Record<string, State<any, string, Tour>> = {
    home: state({
      next: ["event map"],
      when: menus.screen("home"),
      async do(bot) {
        const { match, screen, log } = bot;
        const tour: Tour = bot.context;
        const card = match.menu
          .eventCards()
          .filter(
            ({ name }) => (!options.event || says(name, options.event)) && tour.isWorthVisiting(name, loop.wins(bot)),
          )
          .sort((a, b) => Number(/nonogram/i.test(b.name)) - Number(/nonogram/i.test(a.name)))[0];
        if (!card) {
          log(options.event && !tour.entered ? `No event is named "${options.event}".` : "No event has a level left.");
          return "done";
        }
        const play = menus.target(
          ["home"],
          `Play for ${card.name}`,
          (menu) => menu.eventCards().find(({ name }) => name === card.name)?.play,
        );
        await (await screen.find(play, match.frame))?.tap();
        tour.enter(card.name, loop.wins(bot));
        return undefined;
      },
    }),
    // Started on a map, the bot cannot know that it is the named event's, so it goes by way of the cards.
    "event map": {
      ...entry,
      async do(bot) {
        const isKnown = !options.event || bot.context.entered;
        if (isKnown) await entry.do?.(bot);
        else await (await bot.screen.find(back.when))?.tap();
      },
    },
    "event finished": {
      ...back,
      afterMs: FINISHED_MS,
      do(bot) {
        bot.context.finishEntered(loop.wins(bot));
        return back.do?.(bot);
      },
    },
  };
  return flow.mode("event", states, () => new Tour());
}
