import { definePlugin, machine, text } from "tapwright";

export default definePlugin({
  name: "smallest",
  machines: {
    start: machine("start", { menu: { when: text("Level #"), do: ({ match }) => match.tap(), final: true } }),
  },
});
