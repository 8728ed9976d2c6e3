// How quickly a loop over `screen.frames()` sees a change and answers with a key, as the page itself times it.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "tapwright/run";
import { colourAt, luma, median } from "tapwright/vision";
import { start } from "../support/cli.js";
import { startDisplay } from "../support/display.js";
import { has } from "../support/machine.js";
import { ms } from "./timing.js";

const ROUNDS = 40;
const REGION = { x: 20, y: 20, width: 200, height: 100 };
/** A lamp goes dark at random times, until a key comes. A dot moves all the while, as in a game. */
const PAGE = `<!doctype html><title>Bench</title><body style="margin:0"><canvas width="800" height="400"></canvas><script>
  const pen = document.querySelector("canvas").getContext("2d");
  let [due, since] = [1000, 0];
  requestAnimationFrame(function draw(now) {
    if (!since && now > due) since = performance.now();
    pen.fillStyle = since ? "#000" : "#fff";
    pen.fillRect(0, 0, 800, 400);
    pen.fillStyle = "#c00";
    pen.fillRect(30 + ((now / 5) % 150), 100, 10, 10);
    requestAnimationFrame(draw);
  });
  onkeydown = () => {
    if (!since) return;
    fetch("/" + (performance.now() - since), { method: "POST" });
    [due, since] = [performance.now() + 200 + Math.random() * 200, 0];
  };
</script>`;

/** Looks a second. */
export async function answerLamp(target) {
  const game = await connect(target, { device: { browser: { width: 800, height: 400 } } });
  const times = [];
  let [presses, wasDark] = [0, false];
  for await (const { frame, time } of game.screen.frames({ region: REGION })) {
    times.push(time);
    const isDark = luma(colourAt(frame, { x: 50, y: 50 })) < 128;
    if (isDark && !wasDark) {
      await game.input.press("space");
      if (++presses === ROUNDS) break;
    }
    wasDark = isDark;
  }
  await game.close();
  return (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
}

export default async function* () {
  if (!has.chromium) return;
  const delays = [];
  const server = createServer((request, response) => {
    if (request.method === "POST") delays.push(Number(request.url.slice(1)));
    response.setHeader("content-type", "text/html").end(PAGE);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const row = (target, looks) => [
    `real time in a 200x100 region, ${target} target`,
    `${Number(looks).toFixed(0)} looks/s; change to key, median ${ms(median(delays.splice(0)))}`,
    "aim 30 looks/s and 50 ms",
  ];
  yield row("browser", await answerLamp(`browser:${url}`));
  if (has.display) {
    const display = await startDisplay();
    await display.showPage(url, "Bench", "800,400");
    // In a process of its own, which is given the display.
    const script = `import(${JSON.stringify(import.meta.url)}).then((bench) => bench.answerLamp("window:Bench")).then(console.log)`;
    const { stdout, stderr } = await start(process.execPath, ["-e", script], { env: display.env }).ended;
    await display.close();
    if (!stdout) throw new Error(stderr);
    yield row("window", stdout);
  }
  server.close().closeAllConnections();
}
