import { type Bot, colour, definePlugin, type Frame, number, type Rect } from "tapwright";
import { colourAt, luma, median, runsWhere } from "tapwright/vision";

/** The runner is the leftmost of these. */
const patches = colour("#535353", { minPixels: 600 }).all();
/** The high score, which shows after the first crash. */
const bestLife = number({ region: { x: 0.76, y: 0.08, width: 0.12, height: 0.14 }, digits: 5 });
const GOAL = 700;
/** The goal takes about a minute. Then the bot stops jumping, to read the score at rest. */
const LIFE_MS = 75_000;
/** From the key to the top of a jump, with the time that a frame takes to reach us. */
const LEAD_MS = 330;
/** A key that is let go sooner cuts the jump short. */
const HOLD_MS = 250;
/** The game zooms in as it starts. */
const INTRO_MS = 2000;
/** A lane that shows nothing new for this long has stopped. */
const CRASH_MS = 4000;

/** The left and right ends of the first obstacle in the lane. A bird that flies above the lane needs no jump. */
function obstacleIn(frame: Frame, lane: Rect): [number, number] | undefined {
  const isDark = (x: number): boolean =>
    [0, 0.25, 0.5, 0.75, 1].some(
      (down) => luma(colourAt(frame, { x: lane.x + x, y: lane.y + down * lane.height })) < 140,
    );
  const [first, ...rest] = runsWhere(lane.width, isDark);
  const last = rest.findLast(([from]) => from < first[0] + lane.height * 3) ?? first;
  return first && [lane.x + first[0], lane.x + last[1]];
}

async function playOneLife({ screen, input, clock }: Bot, runner: Rect, width: number): Promise<void> {
  const left = Math.round(runner.x + runner.width * 1.3);
  const lane = { x: left, y: runner.y + runner.height * 0.1, width: width - left - 10, height: runner.height * 0.55 };
  const began = clock.now();
  /** In pixels a millisecond. */
  const speeds = [runner.height / 120];
  let timed = { x: 0, time: began };
  let moved = { x: 0, time: began };
  let jumpedAt = 0;
  for await (const { frame, time } of screen.frames({ region: lane })) {
    if (time - jumpedAt > HOLD_MS) await input.release("space");
    const obstacle = obstacleIn(frame, lane);
    const x = obstacle?.[0] ?? 0;
    if (x !== moved.x) moved = { x, time };
    if (time - moved.time > CRASH_MS || time - began > LIFE_MS) return input.release("space");
    const hasComeFar = x < timed.x - runner.height * 2;
    if (hasComeFar && x > left) speeds.push((timed.x - x) / (time - timed.time));
    if (hasComeFar || x > timed.x) timed = { x, time };
    // Space would restart a game that has stopped, and lose its score.
    if (!obstacle || time - moved.time > HOLD_MS) continue;
    const ahead = (obstacle[0] + obstacle[1]) / 2 - runner.x - runner.width / 2;
    if (ahead > median(speeds.slice(-9)) * LEAD_MS) continue;
    if (time - jumpedAt > HOLD_MS) jumpedAt = time;
    await input.hold("space");
  }
}

async function run(bot: Bot): Promise<void> {
  const { screen, input, clock } = bot;
  for (;;) {
    await screen.waitFor(patches);
    await input.press("space");
    await clock.sleep(INTRO_MS);
    const seen = await screen.waitFor(patches);
    const [{ box }] = seen.toSorted((a, b) => a.box.x - b.box.x);
    await playOneLife(bot, box, seen.frame.width);
    await screen.waitUntilStill({ stillMs: 1000, timeoutMs: 20_000 });
    const points = (await screen.find(bestLife))?.value;
    bot.log(points === undefined ? "The score could not be read." : `The best life has ${points} points.`);
    if (points !== undefined && points >= GOAL) return bot.complete();
  }
}

export default definePlugin({ name: "runner", machines: { run } });
