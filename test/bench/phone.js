// Puzzles on a stand-in phone with a real one's costs, behind the real adb server.
import { formatGrid, puzzleFromClues, solve } from "tapwright/nonogram";
import { anyBoard, machines } from "tapwright/plugins/nonogram";
import { connect } from "tapwright/run";
import { standardEyes } from "tapwright/testing";
import { decodeImage } from "#core/vision/image-file";
import { WaterSortApp } from "#plugins/water-sort/practice/app";
import { connectAndroid, startAdbServer } from "../support/android.js";
import { PHONE_COSTS } from "../support/android-shell.js";
import { bot } from "../support/cli.js";
import { has, until } from "../support/machine.js";
import { boardGame } from "./play.js";
import { timed } from "./timing.js";

const ours = async (server) => {
  const game = await connect("adb", { device: { adb: { port: server.port } } });
  await game.run(machines().board).finally(game.close);
};

/** It is lent our reader, and checks only once, at the end. */
async function tapEachCell({ adb }) {
  const look = async () => decodeImage(await adb("exec-out", "screencap", "-p"), "a frame");
  const { rows, columns, lattice } = await until("the board", async () => {
    const found = await anyBoard.find(await look(), standardEyes());
    return found.rows && found;
  });
  const middle = (lines, i) => String(Math.round((lines[i] + lines[i + 1]) / 2));
  for (const [y, row] of formatGrid(solve(puzzleFromClues(rows, columns)).grids[0]).entries())
    for (const [x, cell] of [...row].entries())
      if (cell === "#") await adb("shell", "input", "tap", middle(lattice.xs, x), middle(lattice.ys, y));
  await look();
}

const sortWater = ({ port }) =>
  bot(["run", "water-sort", "--target", "adb", "--count", "1", "--set", `device.adb.port=${port}`]);

async function measure(player, costs, game = boardGame(1)) {
  const server = await startAdbServer();
  const android = await connectAndroid(server, game, { costs });
  const [took] = await timed(() => player(server));
  await android.close().then(server.close);
  return `${game.score.solved ? "won" : "NOT WON"} in ${(took / 1000).toFixed(1)} s, ${android.phone.captures} captures`;
}

export default async function* () {
  if (!has.adb) return;
  for (const costs of [PHONE_COSTS, { ...PHONE_COSTS, input: 350 }])
    yield [
      `a 15x15 board on a stand-in phone, ${costs.input} ms an input, with connecting`,
      await measure(ours, costs),
      `screencap -p, then adb shell input tap on each cell, unchecked: ${await measure(tapEachCell, costs)}`,
    ];
  const tubes = new WaterSortApp({ seed: 1, surprises: false });
  yield ["a water-sort level on that phone, the whole command", await measure(sortWater, PHONE_COSTS, tubes), ""];
}
