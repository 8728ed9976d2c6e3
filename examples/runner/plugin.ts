import { type Bot, colour, definePlugin, type Frame, type Rect } from "tapwright";
import { colourAt, luma, median, medianColour, runsWhere } from "tapwright/vision";

/** The leftmost large patch of its colour. */
const patches = colour("#535353", { minPixels: 600 }).all();
/** From the key to the top of a jump, with the time that a frame takes to reach us. */
const LEAD_MS = 330;
/** A key that is let go sooner cuts the jump short. */
const HOLD_MS = 250;
/** The game zooms in as it starts. */
const INTRO_MS = 2000;
const CRASH_MS = 1200;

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

/** One life. Night falls at 700 points. */
async function reachesNight({ screen, input }: Bot, runner: Rect, width: number): Promise<boolean> {
  const left = Math.round(runner.x + runner.width * 1.3);
  const lane = { x: left, y: runner.y + runner.height * 0.1, width: width - left - 10, height: runner.height * 0.55 };
  /** In pixels a millisecond. */
  const speeds = [runner.height / 120];
  let [mark, jumpedAt] = [{ x: 0, time: 0 }, Number.NEGATIVE_INFINITY];
  for await (const { frame, time } of screen.frames({ region: lane })) {
    if (luma(medianColour(frame, lane)) < 64) return true;
    if (time - jumpedAt > HOLD_MS) await input.release("space");
    const obstacle = obstacleIn(frame, lane);
    const x = obstacle?.[0] ?? 0;
    if (mark.time && x === mark.x && time - mark.time > (x ? 1 : 4) * CRASH_MS) return false;
    if (x < mark.x - runner.height * 2 && x > left) speeds.push((mark.x - x) / (time - mark.time));
    if (!mark.time || x > mark.x || x < mark.x - runner.height * 2) mark = { x, time };
    if (!obstacle) continue;
    const ahead = (obstacle[0] + obstacle[1]) / 2 - runner.x - runner.width / 2;
    if (ahead > median(speeds.slice(-9)) * LEAD_MS) continue;
    if (time - jumpedAt > HOLD_MS) jumpedAt = time;
    await input.hold("space");
  }
  return false;
}

async function run(bot: Bot): Promise<void> {
  const { screen, input, clock } = bot;
  for (;;) {
    await screen.waitFor(patches);
    await input.press("space");
    await clock.sleep(INTRO_MS);
    const seen = await screen.waitFor(patches);
    const [{ box }] = seen.toSorted((a, b) => a.box.x - b.box.x);
    if (await reachesNight(bot, box, seen.frame.width)) return bot.complete();
    await input.release("space");
    bot.log("Crashed. Starting again.");
  }
}

export default definePlugin({ name: "runner", machines: { run } });
