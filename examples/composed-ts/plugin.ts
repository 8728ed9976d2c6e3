import { definePlugin, machine, text } from "tapwright";
import nonogram, { anyBoard, machines } from "tapwright/plugins/nonogram";

const { board } = machines({ guess: true });

const threeBoards = machine(
  "three boards",
  {
    playing: {
      when: anyBoard,
      async do(bot) {
        await board(bot);
        bot.context.won++;
        return bot.context.won === 3 ? "done" : undefined;
      },
    },
    menu: {
      when: text(["Level #", "Next Level", "Challenge", "Continue"], { onButton: true }),
      do: ({ match }) => match.tap(),
    },
  },
  { context: () => ({ won: 0 }) },
);

export default definePlugin({ name: "three-boards", machines: { threeBoards }, practice: nonogram.practice });
