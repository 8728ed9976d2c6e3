import { type Action, state } from "tapwright";
import { says } from "tapwright/vision";
import type { AppFlow } from "./app-flow.ts";

/** A map with nothing to play for this long is finished, not animating. */
const FINISHED_MS = 12_000;
/** A card that leads to no win this often is for some other kind of game. */
const MOST_FRUITLESS_VISITS = 3;

/** Plays each event on the home screen, or the one that the profile names, to its end. */
export function eventMode(flow: AppFlow): Action {
  const { menus, player, options } = flow;
  const visits = new Map<string, { count: number; wins: number }>();
  let entered: string | undefined;
  const visitsTo = (name: string): number => {
    const known = visits.get(name);
    return known && (known.wins === player.wins || known.count >= MOST_FRUITLESS_VISITS) ? known.count : 0;
  };
  const back = flow.leavingMap();
  const entry = flow.tapping(
    menus.target(["event-map"], "Play or the lit stop", (menu) => menu.eventEntry()),
    ["board"],
  );
  return flow.mode("event", {
    home: state({
      next: ["event map"],
      when: menus.screen("home"),
      async do({ match, screen, log }) {
        const card = match.menu
          .eventCards()
          .filter(({ name }) => (!options.event || says(name, options.event)) && visitsTo(name) < MOST_FRUITLESS_VISITS)
          .sort((a, b) => Number(/nonogram/i.test(b.name)) - Number(/nonogram/i.test(a.name)))[0];
        if (!card) {
          log(options.event && !visits.size ? `No event is named "${options.event}".` : "No event has a level left.");
          return "done";
        }
        const play = menus.target(
          ["home"],
          `Play for ${card.name}`,
          (menu) => menu.eventCards().find(({ name }) => name === card.name)?.play,
        );
        await (await screen.find(play, match.frame))?.tap();
        entered = card.name;
        visits.set(card.name, { count: visitsTo(card.name) + 1, wins: player.wins });
        return undefined;
      },
    }),
    // Started on a map, the bot cannot know that it is the named event's, so it goes by way of the cards.
    "event map": {
      ...entry,
      do: (bot) =>
        options.event && !entered ? bot.screen.find(back.when).then((found) => found?.tap()) : entry.do?.(bot),
    },
    "event finished": {
      ...back,
      afterMs: FINISHED_MS,
      do(bot) {
        if (entered) visits.set(entered, { count: MOST_FRUITLESS_VISITS, wins: player.wins });
        return back.do?.(bot);
      },
    },
  });
}
