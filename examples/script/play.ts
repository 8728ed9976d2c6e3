// Run it with: npx jiti examples/script/play.ts [target]
import { tap, text } from "tapwright";
import { connect } from "tapwright/run";
import plugin from "../my-game/plugin.ts";

// The plugin is given only for its practice game.
const game = await connect(process.argv[2] ?? "practice", { plugin, device: { practice: { surprises: false } } });
try {
  await game.act(tap(text("Level #")), { until: text("Catch me") });
  const caught = await game.act(tap(text("Catch me")), { until: text("Well done") });
  console.log(caught.outcome === "expected" ? "Won a level." : caught.why);
} finally {
  await game.close();
}
