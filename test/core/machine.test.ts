import { colour, machine, repeat, sequence, text, tokens } from "tapwright";
import { play, standardEyes } from "tapwright/testing";
import { afterAll, expect, test } from "vitest";
import { closeMark } from "#core/screen/guard/close-mark";
import { box, gameOfScreens, picture } from "../support/pictures.js";

const eyes = standardEyes();
afterAll(() => eyes.ocr.close());
const run = (action, game, options) =>
  play(action, { practice: game }, { services: { ocr: { read: (...args) => eyes.ocr.read(...args) } }, ...options });
const tap = (label, more) => ({ when: text(label), do: ({ match }) => match.tap(), ...more });

test("starts from whichever screen shows, and an interrupt comes first even in a nested machine", async () => {
  const game = gameOfScreens({
    menu: { Start: "offer" },
    offer: { Finish: "", Later: "level" },
    level: { Finish: "end" },
    end: { Goodbye: "" },
  });
  const inner = machine("inner", { level: tap("Finish", { final: true }) });
  const outer = machine(
    "outer",
    {
      menu: { when: text("Start"), do: (bot) => bot.match.tap().then(() => inner(bot)) },
      end: { when: text("Goodbye"), final: true },
    },
    { interrupts: { offer: tap("Later") } },
  );
  expect(await run(outer, game)).toMatchObject({ states: ["menu", "offer", "level", "end"] });
});

test("a nested machine gives way when the screen is its parent's", async () => {
  const game = gameOfScreens({ menu: { Start: "end" }, end: { Goodbye: "" } });
  const inner = machine("inner", { level: tap("Finish") });
  const outer = machine("outer", {
    menu: { when: text("Start"), do: (bot) => bot.match.tap().then(() => inner(bot)) },
    end: { when: text("Goodbye"), final: true },
  });
  expect((await run(outer, game)).states).toEqual(["menu", "end"]);
});

test("sequence and repeat compose, by a count or until a screen", async () => {
  const game = gameOfScreens({ a: { Next: "b" }, b: { Next: "c" }, c: { Next: "d" }, d: { Next: "a", Goodbye: "" } });
  const step = machine("step", { any: tap("Next", { final: true }) });
  expect(
    (await run(sequence(repeat(step, { times: 2 }), repeat(step, { until: text("Goodbye") })), game)).gestures,
  ).toHaveLength(3);
});

test.each([
  ["one dead button", { a: { Start: "" } }, /same gesture was made 5 times/],
  ["two screens that alternate", { a: { Start: "b" }, b: { Pause: "", Again: "a" } }, /same gesture was made 5 times/],
  ["an unknown screen", { a: { Hello: "" } }, /no known screen showed for 4\d s/],
])("is stuck on %s", async (_, screens, reason) => {
  const { error } = await run(machine("loop", { start: tap("Start"), again: tap("Again") }), gameOfScreens(screens));
  expect(error.message).toMatch(reason);
});

test("a wait that times out says what it saw instead", async () => {
  const { error } = await run(
    ({ screen }) => screen.waitFor(text("Continue")),
    gameOfScreens({ a: { Container: "" } }),
  );
  expect(error.message).toBe('Waited 10 s for text "Continue": the nearest of 1 lines is "Container".');
});

test("a button that has gone is not tapped", async () => {
  const game = gameOfScreens({ a: { Start: "" }, b: { Purchase: "" } });
  const late = async ({ screen }) =>
    (await screen.waitFor(text("Start")).finally(() => Object.assign(game, { screen: "b" }))).tap();
  expect([(await run(late, game)).error.code, game.inputs]).toEqual(["stale-frame", []]);
});

test("cancelling ends an action that never returns", async () => {
  const { error } = await run(() => new Promise(() => {}), gameOfScreens({ a: {} }), {
    signal: AbortSignal.timeout(20),
  });
  expect(error.name).toBe("TimeoutError");
});

test("a service may be replaced by a value, a class or a wrapper", async () => {
  class Deaf {
    read = async () => [];
  }
  const digits = { classify: () => [] };
  const seen = [];
  const action = ({ eyes, services }) => void seen.push(eyes.ocr, eyes.digits, services.resolve(tokens.matcher).inner);
  await play(
    action,
    { practice: gameOfScreens({ a: {} }) },
    { services: { ocr: Deaf, digits, matcher: (inner) => ({ inner }) } },
  );
  expect(seen).toEqual([expect.any(Deaf), digits, expect.objectContaining({ match: expect.any(Function) })]);
});

test("finds the largest patch of a colour within a region", async () => {
  const frame = await picture([box(10, 10, 90, 90, "#ff8800"), box(400, 600, 30, 20, "#ff8800")]);
  expect((await colour("#ff8800", { region: { x: 0.5, y: 0.5, width: 0.5, height: 0.5 } }).find(frame)).box).toEqual({
    x: 400,
    y: 600,
    width: 30,
    height: 20,
  });
});

test("an emulator's own close button is no advert's", async () => {
  const cross = [1, -1].map((side) => ({
    kind: "path",
    stroke: "#000000",
    lineWidth: 2,
    points: [-7, 7].map((d) => ({ x: 575 + side * d, y: 20 + d })),
  }));
  const maximise = { kind: "rect", x: 530, y: 13, width: 14, height: 14, stroke: "#000000", lineWidth: 2 };
  expect(await closeMark().find(await picture(cross), eyes)).toMatchObject({ shape: "cross" });
  expect(await closeMark().find(await picture([...cross, maximise]), eyes)).toHaveProperty("why");
});
