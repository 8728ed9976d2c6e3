// A step's gesture: what it may land on, and what counts as its effect.

import { play } from "tapwright/testing";
import { afterAll, describe, expect, test } from "vitest";
import { StaleFrameError } from "#core/base/errors";
import { folderWith } from "../support/machine.js";
import { box, button, lastingOcr, sceneOf, words } from "../support/pictures.js";

const { ocr, close } = lastingOcr();
afterAll(close);

/**
 * Plays a profile on a game whose `show(state, now)` gives shapes and buttons. A button is `{ label, x, y, tap }`, and a
 * shade takes the taps of all before it.
 */
async function played(yaml, show, services = {}) {
  const state = {};
  const SHADE = box(0, 0, 600, 800, "rgba(0,0,0,0.6)");
  const shapesOf = (part) => {
    if (part === "shade") return SHADE;
    return part.label ? button(part.label, part.x, part.y, part) : part;
  };
  const partsAt = (now) => show(state, now).flat().filter(Boolean);
  const game = {
    score: { solved: 0, mistakes: 0 },
    draw: (now) => sceneOf(partsAt(now).flatMap((part) => shapesOf(part))),
    take({ kind, at }, now) {
      if (kind === "key") state.wentBack = true;
      if (kind !== "up") return;
      const parts = partsAt(now);
      const top = parts.slice(parts.lastIndexOf("shade") + 1);
      const hit = top.findLast(({ label, x, y }) => label && Math.abs(at.x - x) < 60 && Math.abs(at.y - y) < 24);
      state.taps = [...(state.taps ?? []), hit?.name ?? hit?.label ?? "nothing"];
      state.tappedAt = now;
      hit?.tap?.(state, now);
    },
  };
  const profile = folderWith({ "p.yaml": yaml })("p.yaml");
  const run = await play(profile, { practice: game }, { services: { ocr, ...services } });
  return { taps: [], ...state, ...run };
}

const shop = ({ isBought }) => [
  words("Lantern", 120, 200),
  isBought ? words("Owned", 480, 200) : { label: "Buy", x: 480, y: 200, tap: (state) => (state.isBought = true) },
];
const dialog = (lines, ...buttons) => [
  "shade",
  box(100, 280, 400, 380, "#ffffff", 12),
  ...lines.map((line, i) => words(line, 300, 330 + i * 50)),
  ...buttons.map((one, i) => ({ x: 300, y: 500 + i * 80, width: 200, ...one })),
];
const way = (label) => ({ label, tap: (state) => (state.isClosed = true) });
const offer = (...lines) => dialog(lines, { label: "Buy", name: "the offer" }, way("No thanks"));
const BUY = "steps: [{ tap: Buy }]";

describe("an offer", () => {
  test.each([0, 100, 300, 390])("that arrives after %i ms is declined, with no interrupt written", async (ms) => {
    const run = await played(BUY, (state, now) => [
      shop(state),
      now >= ms && !state.isClosed && offer("Starter pack", "$9.99"),
    ]);
    expect(run.taps).toEqual(["No thanks", "Buy"]);
    expect(run.completed).toBe(1);
  });

  test("with no price does not lend its button to a target that it came over", async () => {
    const run = await played(BUY, (state, now) => [shop(state), now >= 200 && !state.isClosed && offer("Lucky chest")]);
    expect(run.taps).toEqual(["No thanks", "Buy"]);
  });

  test("is closed by an interrupt up to the moment of the gesture", async () => {
    const yaml = `interrupts: [{ when: { text: Lucky chest }, tap: { text: Hide } }]\n${BUY}`;
    const chest = dialog(["Lucky chest"], { label: "Buy", name: "the offer" }, way("Hide"));
    expect((await played(yaml, (state, now) => [shop(state), now >= 200 && !state.isClosed && chest])).taps).toEqual([
      "Hide",
      "Buy",
    ]);
  });
});

describe("a card", () => {
  const cards = (price) => (state) => [
    [box(40, 100, 520, 90, "#eeeeee", 8), words("Gems", 110, 145), words(price, 280, 145)],
    state.isPaid
      ? words("Done", 480, 145)
      : { label: "Buy", name: "gems", x: 480, y: 145, tap: (now) => (now.isPaid = true) },
    [box(40, 210, 520, 90, "#eeeeee", 8), words("Rope", 110, 255), words("120", 280, 255)],
    state.hasRope
      ? words("Done", 480, 255)
      : { label: "Buy", name: "rope", x: 480, y: 255, tap: (now) => (now.hasRope = true) },
  ];
  const buying = (item, more = "") =>
    `steps: [{ tap: { text: Buy, sameRowAs: { text: ${item} } }, seconds: 2, ${more} }]`;

  test.each([
    ["$4.99", "spendRealMoney: true"],
    ["5 USD", "spendRealMoney: true"],
    ["C$6.98", "spendRealMoney: true"],
    ["SEK 49", "spendRealMoney: true"],
    ["View ad", "watchAdvert: true"],
    ["Watch an ad", "watchAdvert: true"],
  ])("that shows %j is tapped only with %s", async (price, key) => {
    const refused = await played(buying("Gems"), cards(price));
    expect(refused.taps).toEqual([]);
    expect(refused.error.message).toContain(key);
    expect((await played(buying("Gems", key), cards(price))).taps).toEqual(["gems"]);
  });

  test("beside one with a real price is tapped", async () => {
    expect((await played(buying("Rope"), cards("$4.99"))).taps).toEqual(["rope"]);
  });

  test("in the game's own dollars is tapped once the profile says so, but never at a store's price", async () => {
    expect((await played(`gameMoney: $\n${buying("Gems")}`, cards("$25"))).taps).toEqual(["gems"]);
    expect((await played(`gameMoney: $\n${buying("Gems")}`, cards("$4.99"))).taps).toEqual([]);
  });

  test("with a real price is refused to a rule too", async () => {
    const run = await played("states: { shop: { when: { text: Buy }, tap: true } }", cards("$4.99"));
    expect(run.taps).toEqual([]);
    expect(run.error.code).toBe("withheld");
  });
});

describe("a dead button is no success, though", () => {
  const dead = [words("Daily chest", 120, 200), { label: "Claim", x: 480, y: 200 }];
  const since = ({ tappedAt }, now) => now - (tappedAt ?? Number.POSITIVE_INFINITY);
  const GREY = { fill: "#c9c9c9", ink: "#8a8a8a" };

  test.each([
    ["a counter ticks each second", (_, now) => words(`${1000 + Math.floor(now / 1000)}`, 300, 50)],
    ["a counter ticks every 2.5 seconds", (_, now) => words(`${1000 + Math.floor(now / 2500)}`, 300, 50)],
    ["a timer ticks in its row", (_, now) => words(`00:${59 - (Math.floor(now / 1000) % 50)}`, 310, 200)],
    [
      "a toast comes and goes",
      (state, now) => since(state, now) > 0 && since(state, now) < 2000 && words("Not yet", 300, 700),
    ],
    [
      "another button lights up",
      (state, now) => ({ label: "Fight", x: 300, y: 600, ...(since(state, now) > 300 ? {} : GREY) }),
    ],
    ["an offer takes the tap", (state, now) => since(state, now) >= 0 && !state.isClosed && offer("Rate us")],
    [
      "a dialog that cannot be closed takes the tap",
      (state, now) => since(state, now) >= 0 && dialog(["Dragon news"], { label: "OK" }),
    ],
  ])("%s", async (_, noise) => {
    const run = await played("steps: [{ tap: Claim }]", (state, now) => [dead, noise(state, now)]);
    expect(run.error?.code).toBe("no-effect");
    expect(run.completed).toBe(0);
    expect(run.taps.filter((name) => name === "Claim")).toHaveLength(1);
  });
});

describe("a tap that a pop-up with only a cross took is not done", () => {
  const cross = (side) => ({
    kind: "path",
    stroke: "#222222",
    lineWidth: 3,
    points: [-8, 8].map((d) => ({ x: 470 + side * d, y: 305 + d })),
  });
  const show = (lines) => (state) => [
    [words("Daily chest", 120, 200), { label: "Claim", x: 480, y: 200 }],
    state.taps?.length === 1 && !state.wentBack && [...dialog(lines), cross(1), cross(-1)],
  ];

  test.each([
    ["though it speaks of a prize", "{ tap: Claim }", ["You won a discount", "$1.99"]],
    ["though Back then closes it", "{ tap: Claim }, { key: back }", ["Dragon news"]],
  ])("%s", async (_, steps, lines) => {
    const run = await played(`steps: [${steps}]`, show(lines));
    expect(run.error?.message).toContain("step 1 (tap) failed");
    expect(run.completed).toBe(0);
  });
});

test("an expect that showed before the tap proves nothing", async () => {
  const run = await played("steps: [{ tap: Claim, expect: { text: Chest } }]", () => [
    words("Chest", 120, 200),
    { label: "Claim", x: 480, y: 200 },
  ]);
  expect(run.error?.code).toBe("no-effect");
});

test("a tap that the device may have made before it failed is not made again", async () => {
  let made = 0;
  const input = (standard) => ({
    async perform(...given) {
      await standard.perform(...given);
      if (++made === 1) throw new StaleFrameError("The cable was pulled.", true);
    },
  });
  const counting = ({ taps = [] }) => [words(`Owned ${taps.length}`, 200, 200), { label: "Buy", x: 480, y: 200 }];
  expect(await played(BUY, counting, { input })).toMatchObject({ taps: ["Buy"], completed: 1 });
});

test("an optional step that repeats ends when it finds nothing", async () => {
  expect(await played("steps: [{ tap: Buy, optional: true, repeat: true }]", shop)).toMatchObject({
    taps: ["Buy"],
    completed: 1,
  });
});

test("an optional step is not passed over under a pop-up, and the error has the lines that would close it", async () => {
  const hidden = [
    words("Mine", 100, 50),
    words("Depth", 300, 50),
    dialog(["Dragon news", "It eats your boots"], { label: "OK" }),
  ];
  const run = await played("steps: [{ tap: Claim, optional: true }]", () => hidden);
  expect(run.error?.message).toContain('tap: { text: "OK" }');
  expect(run.completed).toBe(0);
});

describe("a tap has worked if", () => {
  const claim = { label: "Claim", x: 480, y: 200, tap: (state) => (state.isClaimed = true) };

  test.each([
    ["a counter far off changes once", ({ isClaimed }) => [claim, words(isClaimed ? "1200" : "1000", 100, 50)]],
    ["it opens a reward", ({ isClaimed }) => [claim, isClaimed && dialog(["You received a chest"], { label: "OK" })]],
    [
      "an offer hides its effect",
      (state) => [
        state.isClaimed ? words("Done", 480, 200) : claim,
        state.isClaimed && !state.isClosed && offer("Rate us"),
      ],
    ],
  ])("%s", async (_, show) => {
    const run = await played("steps: [{ tap: Claim }]", show);
    expect(run.error).toBeUndefined();
    expect(run.completed).toBe(1);
  });

  test("the next step uses the dialog that it opened", async () => {
    const confirm = { label: "Confirm", tap: (state) => (state.isSure = true) };
    const show = (state) => [
      state.isSure ? words("Done", 480, 200) : claim,
      state.isClaimed && !state.isSure && dialog(["Use a ticket?"], confirm, way("Not now")),
    ];
    const run = await played("steps: [{ tap: Claim }, { tap: Confirm }]", show);
    expect(run.taps).toEqual(["Claim", "Confirm"]);
    expect(run.completed).toBe(1);
  });
});

test("a step waits for a greyed button to light up", async () => {
  const look = (now) => (now < 7000 ? { fill: "#c9c9c9", ink: "#8a8a8a" } : {});
  const run = await played(BUY, (state, now) =>
    shop(state).map((part) => (part.label ? { ...part, ...look(now) } : part)),
  );
  expect(run.tappedAt).toBeGreaterThanOrEqual(7000);
  expect(run.completed).toBe(1);
});

describe("a condition", () => {
  const spinner = (now) => box(285 + 20 * Math.cos(now / 90), 385 + 20 * Math.sin(now / 90), 30, 30, "#2f6fd0", 15);

  test.each([
    ["says so", () => words("Loading...", 300, 400)],
    ["is blank", () => false],
    ["shows a spinner", (now) => [words("Market", 300, 50), spinner(now)]],
  ])("is not asked while a screen that loads %s", async (_, placeholder) => {
    const show = (state, now) => (now < 6000 ? [placeholder(now)] : [shop(state), words("In your bag", 300, 300)]);
    const run = await played("steps: [{ tap: Buy, if: { not: { text: In your bag } } }]", show);
    expect(run.taps).toEqual([]);
    expect(run.completed).toBe(1);
  });

  const WITH_GOLD = "steps: [{ tap: Buy, repeat: 5, if: { number: { rightOf: { text: Gold } }, atLeast: 300 } }]";
  const gold = (amount) => [words("Gold", 120, 60), words(String(amount), 300, 60)];

  test("does not believe a 0 that stands in for the number", async () => {
    const show = (state, now) => [gold(now < 5000 ? 0 : 400 - (state.isBought ? 300 : 0)), shop(state)];
    expect((await played(WITH_GOLD, show)).taps).toEqual(["Buy"]);
  });

  test("does not buy again on funds that have not been brought up to date", async () => {
    const show = ({ taps = [] }) => [
      gold(400),
      { label: "Buy", x: 480, y: 200 },
      words(`Owned ${taps.length}`, 200, 200),
    ];
    const run = await played(WITH_GOLD, show);
    expect(run.taps).toEqual(["Buy"]);
    expect(run.error.message).toContain("is still 400");
  });

  test("waits for a rolling counter to stop", async () => {
    const rolled = ({ tappedAt }, now) => (tappedAt ? Math.min(300, 20 * Math.floor((now - tappedAt) / 500)) : 0);
    const show = (state, now) => [
      gold(590 - rolled(state, now)),
      { label: "Buy", x: 480, y: 200 },
      words(`Owned ${state.taps?.length ?? 0}`, 200, 200),
    ];
    expect((await played(WITH_GOLD, show)).taps).toEqual(["Buy"]);
  });
});

test("a repeat whose until never shows has failed", async () => {
  const show = ({ taps = [] }) => [words(`Page ${taps.length}`, 150, 200), { label: "Back", x: 480, y: 200 }];
  const run = await played("steps: [{ tap: Back, repeat: 2, until: { text: Home } }]", show);
  expect(run.error.message).toMatch(/step 1 \(tap\) failed\. After 2 rounds/);
  expect(run.taps).toHaveLength(2);
});

describe("an optional group", () => {
  const group = (first) => `steps: [{ optional: true, steps: [{ tap: ${first} }, { tap: Polish }] }]`;

  test("is passed over whole if its first step finds nothing", async () => {
    expect(await played(group("Gift"), shop)).toMatchObject({ taps: [], completed: 1 });
  });

  test("fails if a later step does", async () => {
    expect((await played(group("Buy"), shop)).error.message).toContain("step 1.2 (tap) failed");
  });
});

test("a page that only ticks is not scrolled for ever", async () => {
  const bar = (now) => box(40, 300, 60 + (Math.floor(now / 700) % 5) * 100, 120, "#e09020");
  const run = await played("steps: [{ scrollUntil: Shop, by: wheel }]", (_, now) => [
    words("Jobs", 300, 100),
    bar(now),
  ]);
  expect(run.error.code).toBe("end-of-list");
  expect(run.gestures.length).toBeLessThan(60);
});
