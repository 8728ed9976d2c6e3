import { definePlugin, guarded, machine, repeat, text } from "tapwright";
import { TinyGame } from "./practice.ts";

// Each state says what to look for and what to do then. The screen decides which comes next.
// A guarded button is tapped only where the screen says nothing of a price, an advert or the like.
const oneLevel = machine("one level", {
  menu: { when: guarded(text("Level #")), do: ({ match }) => match.tap(), next: ["playing"] },
  playing: { when: text("Catch me"), do: ({ match }) => match.tap(), next: ["won"] },
  won: {
    when: text("Well done"),
    async do({ screen, complete }) {
      await (await screen.waitFor(guarded(text("Continue")))).tap();
      complete();
    },
    final: true,
  },
});

export default definePlugin({
  name: "my-game",
  machines: { levels: repeat(oneLevel) },
  practice: (options) => new TinyGame(options),
});
