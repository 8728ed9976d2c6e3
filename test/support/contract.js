// The one suite that every target must pass.
import { setTimeout as sleep } from "node:timers/promises";
import { centreOf, colour } from "tapwright";
import { distance } from "tapwright/vision";
import { afterAll, beforeAll, expect, test } from "vitest";
import { until } from "./machine.js";
import { box, sceneOf } from "./pictures.js";

const MARKS = { "#ff0000": { x: 100, y: 120 }, "#0000ff": { x: 300, y: 420 } };
const NEVER = new AbortController().signal;

/** Shows two marks and records what it is given. */
export function probeGame() {
  const game = {
    size: { width: 400, height: 600 },
    inputs: [],
    score: { solved: 0, mistakes: 0 },
    draw: () =>
      sceneOf(
        Object.entries(MARKS).map(([fill, { x, y }]) => box(x - 10, y - 10, 20, 20, fill)),
        game.size,
      ),
    take: (input) => game.inputs.push(input),
  };
  return game;
}

/** `open(game)` gives `{ device, move, resize, lose, close }`. A target with no place to move to, or no way to vanish, leaves those out. */
export function targetContract(open, { moves, canBeLost = true, namesAnyKey = true } = {}) {
  const game = probeGame();
  let rig;
  beforeAll(async () => {
    rig = await open(game);
  });
  afterAll(() => rig?.close());

  const look = () =>
    until("both marks", async () => {
      const frame = await rig.device.capture(NEVER);
      await sleep(150);
      const again = await rig.device.capture(NEVER);
      const [red, blue] = await Promise.all(
        Object.keys(MARKS).map((hex) => colour(hex, { tolerance: 170 }).find(frame)),
      );
      game.inputs.length = 0;
      return (
        Buffer.compare(frame.data, again.data) === 0 &&
        red.box &&
        blue.box && { frame, red: centreOf(red.box), blue: centreOf(blue.box) }
      );
    });
  const received = async (kind) =>
    until(`the game to get "${kind}"`, () => game.inputs.find((input) => input.kind === kind));
  const pixelsOff = ({ red, blue }, at, mark) =>
    (Math.max(Math.abs(at.x - mark.x), Math.abs(at.y - mark.y)) * distance(red, blue)) /
    distance(...Object.values(MARKS));

  test("captures the game's pixels, opaque and in their colours", async () => {
    const { frame, red } = await look();
    const at = (Math.floor(red.y) * frame.width + Math.floor(red.x)) * 4;
    expect([...frame.data.subarray(at, at + 4)]).toEqual([255, 0, 0, 255]);
    expect(frame.data.length).toBe(frame.width * frame.height * 4);
  });

  test("a tap lands within a pixel", async () => {
    const seen = await look();
    await rig.device.perform([{ kind: "tap", at: seen.blue }], seen.frame, NEVER);
    expect(pixelsOff(seen, (await received("up")).at, MARKS["#0000ff"])).toBeLessThanOrEqual(1.01);
  });

  test("a swipe presses, moves and lets go", async () => {
    const seen = await look();
    await rig.device.perform(
      [{ kind: "drag", path: [seen.red, { x: seen.blue.x, y: seen.red.y }, seen.blue] }],
      seen.frame,
      NEVER,
    );
    expect(pixelsOff(seen, (await received("up")).at, MARKS["#0000ff"])).toBeLessThanOrEqual(1.01);
    expect(pixelsOff(seen, (await received("down")).at, MARKS["#ff0000"])).toBeLessThanOrEqual(1.01);
    expect(game.inputs.some(({ kind, at }) => kind === "move" && distance(at, { x: 300, y: 120 }) < 3)).toBe(true);
  });

  test("keys and text arrive", async () => {
    const { frame } = await look();
    await rig.device.perform(
      [
        { kind: "type", text: "a7" },
        { kind: "key", key: "enter" },
      ],
      frame,
      NEVER,
    );
    await until("three keys", () => game.inputs.length >= 3);
    expect(game.inputs.map(({ key }) => key)).toEqual(["a", "7", "enter"]);
  });

  const typed = () => game.inputs.map(({ key }) => (key === "space" ? " " : key)).join("");

  test("capitals and signs are typed exactly", async () => {
    const text = `me@x.com Gift_50!"#~<`;
    await rig.device.perform([{ kind: "type", text }], (await look()).frame, NEVER);
    await until("every key", () => typed().length >= text.length);
    expect(typed()).toBe(text);
  });

  if (namesAnyKey)
    test("other scripts are typed exactly, or refused before the first key", async () => {
      const text = "aПривет é";
      const refusal = await rig.device.perform([{ kind: "type", text }], (await look()).frame, NEVER).catch((e) => e);
      if (refusal) await sleep(300);
      else await until("every key", () => typed().length >= text.length);
      expect([refusal?.code, typed()]).toEqual(refusal ? ["unsupported", ""] : [undefined, text]);
    });

  if (moves) {
    test("a gesture follows a window that moved", async () => {
      const seen = await look();
      await rig.move();
      await rig.device.perform([{ kind: "tap", at: seen.red }], seen.frame, NEVER);
      expect(pixelsOff(seen, (await received("up")).at, MARKS["#ff0000"])).toBeLessThanOrEqual(1.01);
    });
  }

  test("a gesture planned before a resize is refused", async () => {
    const seen = await look();
    await rig.resize();
    await sleep(600);
    await expect(rig.device.perform([{ kind: "tap", at: seen.red }], seen.frame, NEVER)).rejects.toMatchObject({
      code: "stale-frame",
    });
    expect(game.inputs).toEqual([]);
    expect((await look()).frame.width).not.toBe(seen.frame.width);
  });

  test("a cancelled gesture lets go, and no more follow", async () => {
    const seen = await look();
    const cancel = new AbortController();
    const take = game.take;
    game.take = (input) => take(input) && cancel.abort(new Error("cancelled"));
    const presses = Array.from({ length: 100 }, () => ({ kind: "tap", at: seen.red, holdMs: 500 }));
    await expect(rig.device.perform(presses, seen.frame, cancel.signal)).rejects.toThrow("cancelled");
    const count = (kind) => game.inputs.filter((input) => input.kind === kind).length;
    await until("the release", () => count("up") === count("down"));
    game.take = take;
    expect(count("down")).toBeLessThan(presses.length);
  });

  if (canBeLost) {
    test("a target that goes is reported", async () => {
      await rig.lose();
      await expect(rig.device.capture(NEVER)).rejects.toMatchObject({ code: "target-lost" });
    });
  }
}
