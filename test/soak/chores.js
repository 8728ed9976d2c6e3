// Plays a chore in the idle game while offers pop up: npm run soak:chores -- [--chores 200] [--seed 4] [--slow]
import { parseArgs } from "node:util";
import { play } from "tapwright/testing";
import { IdleGame } from "#core/practice/idle-game";
import { loadProfile } from "#core/profile/load";
import { lastingOcr } from "../support/pictures.js";

const { values } = parseArgs({
  options: {
    chores: { type: "string", default: "200" },
    seed: { type: "string", default: "4" },
    slow: { type: "boolean" },
  },
});
const { ocr, close } = lastingOcr();
const [faults, stopped] = [[], []];
let [done, offers] = [0, 0];
for (let seed = Number(values.seed); seed < Number(values.seed) + Number(values.chores); seed++) {
  const game = new IdleGame({ seed, surprises: true });
  const { action } = await loadProfile("examples/idle/profile.yaml");
  const { completed, error } = await play(action, { practice: game }, { services: { ocr }, slow: values.slow });
  const isDone = game.score.solved === 1 && game.bought.join() === "Pickaxe";
  const trouble = [
    ...game.blunders,
    ...game.overtaken.filter((what) => what.startsWith("trap")),
    ...(game.bought.some((item, i) => i > 0 || item !== "Pickaxe") ? [`it bought ${game.bought}`] : []),
    ...(completed && !isDone ? ["it counted a chore that was not done"] : []),
  ];
  faults.push(...trouble.map((fault) => `seed ${seed}: ${fault}`));
  if (error) stopped.push(`seed ${seed} stopped: ${error.message}`);
  done += completed;
  offers += game.sprung.offer ?? 0;
}
await close();
console.log([...stopped, `${done} of ${values.chores} chores done, through ${offers} offers.`].join("\n"));
// A bot that always stopped would do no harm either.
if (done < Number(values.chores) / 2) faults.push("Fewer than half of the chores were done.");
console.log(faults.join("\n") || "Nothing bought unasked, and nothing undone counted.");
process.exitCode = faults.length ? 1 : 0;
