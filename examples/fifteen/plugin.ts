import { centreOf, definePlugin, image, isMiss, locator, machine, miss, type Point, text } from "tapwright";
import { placesToTap } from "./solver.ts";

// A picture of each number, with blank on both sides so that "1" does not match "11".
const tiles = Array.from({ length: 15 }, (_, i) =>
  image(new URL(`templates/${i + 1}.png`, import.meta.url), {
    threshold: 0.7,
    scale: [0.9, 1.1],
    colourTolerance: false,
  }),
);

/** The number in each of the 16 places, with 0 for the gap, and where each place is. */
const board = locator("the board", async (frame, eyes) => {
  const centres: Point[] = [];
  for (const tile of tiles) {
    const found = await tile.find(frame, eyes);
    if (isMiss(found)) return miss(`${tile.description}: ${found.why}`);
    centres.push(centreOf(found.box));
  }
  const [left, top] = [Math.min(...centres.map(({ x }) => x)), Math.min(...centres.map(({ y }) => y))];
  const pitch = (Math.max(...centres.map(({ x }) => x)) - left) / 3;
  const places = Array.from({ length: 16 }, (_, i) => ({ x: left + (i % 4) * pitch, y: top + (i >> 2) * pitch }));
  const numbers = places.map(
    (place) => 1 + centres.findIndex(({ x, y }) => Math.hypot(x - place.x, y - place.y) < pitch / 4),
  );
  // The game's own rule proves the reading: every number has a place to itself.
  return new Set(numbers).size === 16 ? { numbers, places } : miss("two tiles were read in one place");
});

const game = machine("fifteen", {
  won: { when: text(/COMPLETED/), do: ({ complete }) => complete(), final: true },
  playing: {
    when: board,
    next: ["won"],
    async do({ match, input, screen }) {
      for (const place of placesToTap(match.numbers)) await input.tap(match.places[place]);
      await screen.waitUntilStill();
    },
  },
});

export default definePlugin({ name: "fifteen", machines: { game } });
