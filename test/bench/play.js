import { colour, machine } from "tapwright";
import { machines } from "tapwright/plugins/nonogram";
import { render } from "tapwright/testing";
import { median, sum } from "tapwright/vision";
import { realClock } from "#core/base/clock";
import { PracticeDevice } from "#core/device/practice/practice-device";
import { startTesseract } from "#core/recognition/text/print-reader";
import { assemble } from "#core/run/assemble";
import { NonogramApp } from "#plugins/nonogram/practice/app";

import { withPage } from "../support/browser.js";
import { bot, startBot } from "../support/cli.js";
import { has, until } from "../support/machine.js";
import { box, sceneOf } from "../support/pictures.js";
import { playSimply } from "./baseline.js";
import { ms, timed } from "./timing.js";

export function boardGame(seed) {
  const game = new NonogramApp({ seed, surprises: false });
  game.startBoard(
    "Bench",
    "bench",
    15,
    () => {},
    () => {},
  );
  return game;
}

export const frameOf = (game) => render(game.draw(1000));

async function inRealTime(game, action) {
  const session = await assemble(new PracticeDevice(game, { clock: realClock }), {});
  const [took] = await timed(() => session.play(action));
  await session.close();
  return { took, gestures: session.totals.gestures };
}

async function* board() {
  const [ours, theirs, tesseract] = [[], [], await startTesseract()];
  for (const seed of [1, 2, 3]) {
    theirs.push(await inRealTime(boardGame(seed), (bot) => playSimply(bot, tesseract)));
    ours.push(await inRealTime(boardGame(seed), machines().board));
  }
  await tesseract.terminate();
  const told = (runs) =>
    `${median(runs.map(({ gestures }) => gestures))} gestures, ${(median(runs.map(({ took }) => took)) / 1000).toFixed(1)} s`;
  yield ["a 15x15 board in real time", told(ours), `Tesseract, then a tap and 50 ms a cell: ${told(theirs)}`];
}

async function* reaction() {
  const delays = [];
  let showsAt = performance.now();
  const take = ({ kind }, now) => {
    if (kind !== "down") return;
    delays.push(now - showsAt);
    showsAt = now + 200 + delays.length * 7;
  };
  const game = { score: {}, draw: (now) => sceneOf(now >= showsAt ? [box(200, 300, 60, 40, "#ff0000")] : []), take };
  await inRealTime(
    game,
    machine("tap", {
      red: {
        when: colour("#ff0000"),
        do: ({ match, progress }) => match.tap().then(() => progress() ?? (delays.length > 15 ? "done" : undefined)),
      },
    }),
  );
  yield ["screen change to gesture, 0.2 s after the last", ms(median(delays)), "aim 50 ms"];
  const cpu = process.cpuUsage();
  const { took } = await inRealTime(boardGame(1), ({ screen }) =>
    screen.watchFor(colour("#123456"), { timeoutMs: 10_000 }),
  );
  yield [
    "CPU over a 10 s wait",
    `${(sum(Object.values(process.cpuUsage(cpu))) / took / 10).toFixed(1)}% of a core`,
    "aim 5%",
  ];
}

async function* watching() {
  const args = ["run", "nonogram-daily", "--target", "practice:1", "--count", "10", "--json"];
  const unwatched = (await bot(args)).lines.at(-1).seconds;
  let run;
  await withPage("about:blank", async (page) => {
    run = startBot([...args, "--ui"]);
    await page.goto(await until("the dashboard", () => run.stderr.match(/http\S+/)?.[0]));
    await run.ended;
  });
  yield [
    "10 practice boards, watched in the dashboard",
    `${run.lines.at(-1).seconds.toFixed(1)} s`,
    `unwatched ${unwatched.toFixed(1)} s`,
  ];
}

export default async function* () {
  yield* board();
  yield* reaction();
  if (has.chromium) yield* watching();
}
