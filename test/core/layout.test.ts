import { icon, isMiss, number, text } from "tapwright";
import { standardEyes } from "tapwright/testing";
import { contains, saveImage } from "tapwright/vision";
import { afterAll, describe, expect, test } from "vitest";
import { isCoveredSince } from "#core/layout/layers";
import { elementsOf } from "#core/layout/layout";
import { scrollablesAround, scrollablesOf } from "#core/layout/lists";
import { loadProfile } from "#core/profile/load";
import { bot } from "../support/cli.js";
import { folderWith } from "../support/machine.js";
import { box, button, picture, words } from "../support/pictures.js";

const eyes = standardEyes();
afterAll(() => eyes.ocr.close());
const PAGE = { width: 900, height: 600, paper: "#e8e4da" };
const GREY = { fill: "#c9c9c9", ink: "#8a8a8a" };
const card = (x, y, width, height) => box(x, y, width, height, "#ffffff", 8);
const disc = (x, y) => box(x - 9, y - 9, 18, 18, "#ffffff", 9);

const row = (name, y, look) => [
  card(40, y, 500, 70),
  words(name, 140, y + 35, "#222222", 24),
  ...button("Claim", 460, y + 35, look),
];
const rewards = await picture([...row("Monday", 250, GREY), ...row("Tuesday", 330), ...row("Friday", 410, GREY)], PAGE);

test("controls that share a line are separate elements, and a button may have only an icon", async () => {
  const narrow = { width: 64 };
  const shapes = [
    ...button("+1", 100, 100, narrow),
    ...button("+10", 168, 100, narrow),
    words("Automatically harvest food", 360, 100, "#222222", 24),
    box(600, 76, 48, 48, "#2f6fd0", 8),
    disc(624, 100),
  ];
  const elements = await elementsOf(await picture(shapes, PAGE), eyes);
  expect(elements.map(({ kind, lines }) => `${kind} ${lines.map((line) => line.text)}`)).toEqual([
    "button +1",
    "button +10",
    "label Automatically harvest food",
    "button ",
  ]);
});

describe("a neighbour on a card", async () => {
  const shapes = [
    ...[card(20, 100, 300, 200), words("Shield", 100, 140), words("Sold out", 100, 240)],
    ...[card(400, 100, 400, 200), words("Sword", 480, 140), ...button("Buy", 720, 140), words("250", 480, 240)],
    ...[card(20, 340, 300, 200), words("Boots", 100, 380), words("75", 100, 480)],
  ];
  const frame = await picture(shapes, PAGE);

  test("finds what is on that card", async () => {
    expect((await text("Buy").sameRowAs(text("Sword")).find(frame, eyes)).text).toBe("Buy");
    expect((await number().below(text("Sword")).find(frame, eyes)).value).toBe(250);
  });

  test.each([
    ["beside it", text("Buy").rightOf(text("Shield"))],
    ["below it", number().below(text("Shield"))],
  ])("takes nothing from the card %s", async (_, wanted) => {
    expect(isMiss(await wanted.find(frame, eyes))).toBe(true);
  });
});

test("the one button of a list's row goes with its title, though they are not level", async () => {
  const tall = (name, y) => [card(40, y, 700, 150), words(name, 160, y + 30), ...button("Claim", 640, y + 105)];
  const frame = await picture([...tall("Login", 40), ...tall("Help", 200), ...tall("Donate", 360)], PAGE);
  const { box: found } = await text("Claim").sameRowAs(text("Help")).find(frame, eyes);
  expect(contains(found, { x: 640, y: 305 })).toBe(true);
});

describe("a greyed button", () => {
  test("loses to a live one with the same label", async () => {
    const found = await text("Claim").find(rewards, eyes);
    expect(contains(found.box, { x: 460, y: 365 })).toBe(true);
    expect(found.greyed).toBe(false);
  });

  test("is still the one in its own row", async () => {
    expect((await text("Claim").sameRowAs(text("Monday")).find(rewards, eyes)).greyed).toBe(true);
  });

  test.each(["#2c5e4f", "#2e6252", "#2a5a4c"])(
    "is told on a dark page, where the outline of %s is faint",
    async (fill) => {
      const shapes = [
        box(16, 81, 508, 64, "#2d3248", 8),
        box(390, 93, 118, 40, fill, 20),
        words("Harvest", 449, 113, "#808591", 20),
      ];
      const frame = await picture([words("Farm", 60, 35, "#eeeeee", 28), ...shapes], {
        width: 540,
        height: 960,
        paper: "#1d2130",
      });
      expect((await text("Harvest").find(frame, eyes)).greyed).toBe(true);
    },
  );

  test("is not a tab that is not chosen", async () => {
    const tab = (name, i) => [
      box(100 + i * 151, 50, 150, 50, i ? "#9a9a9a" : "#333333"),
      words(name, 175 + i * 151, 75, "#ffffff", 22),
    ];
    const frame = await picture(["All", "Jobs", "Tools"].flatMap(tab), PAGE);
    expect((await text("Jobs").find(frame, eyes)).greyed).toBe(false);
  });
});

test("an icon is found by its neighbour, and only so where there are several", async () => {
  const line = (name, y) => [words(name, 120, y), box(300, y - 22, 44, 44, "#2f6fd0", 8), disc(322, y)];
  const frame = await picture([...line("hunter", 100), ...line("tanner", 200)], PAGE);
  expect(contains((await icon().sameRowAs(text("tanner")).find(frame, eyes)).box, { x: 322, y: 200 })).toBe(true);
  expect((await icon().find(frame, eyes)).why).toBe("2 show; name a neighbour");
});

test("small print is found among hundreds of larger labels", async () => {
  const numbers = Array.from({ length: 140 }, (_, i) =>
    words("48", 40 + (i % 14) * 62, 30 + Math.floor(i / 14) * 50, "#222222", 22),
  );
  const frame = await picture([...numbers, words("Well played", 100, 570, "#222222", 14)], PAGE);
  expect((await text(/played/).find(frame, eyes)).text).toBe("Well played");
});

test("a number in faint print is read whole between darker ones", async () => {
  const shapes = [
    words("6.56", 120, 100, "#000000", 16),
    words("/5000", 166, 100, "#aaaaaa", 16),
    words("+0.94/s", 226, 100, "#000000", 16),
  ];
  const lines = await eyes.ocr.read(await picture(shapes, { ...PAGE, paper: "#ffffff" }));
  expect(lines.map((line) => line.text).join(" ")).toContain("5000");
});

test.each([0, 0.3, 0.6])("small links between bars are found one by one, %s of a pixel along", async (shift) => {
  const bar = (x) => box(x + shift, 93, 1.6, 16, "#000000");
  const shapes = [
    words("Sound", 100, 100, "#000000", 16),
    bar(129),
    words("Reset", 158, 100, "#000000", 16),
    bar(184),
    words("Stats", 211, 100, "#000000", 16),
  ];
  const frame = await picture(shapes, { ...PAGE, paper: "#ffffff" });
  expect((await text("Sound").find(frame, eyes)).text).toBe("Sound");
});

test("a card that a closed dialog uncovers has not come over the screen", async () => {
  const outlined = (x, y, width, height) => [
    box(x - 1, y - 1, width + 2, height + 2, "#555555"),
    box(x, y, width, height, "#ffffff"),
  ];
  const home = [...outlined(250, 40, 400, 540), words("Bonfire", 450, 80), words("Gather", 450, 540)];
  const dialog = [...outlined(180, 130, 540, 330), words("close", 600, 200, "#111111", 18), words("Export", 450, 320)];
  const [closed, open] = await Promise.all(
    [home, [...home, ...dialog]].map((shapes) => picture(shapes, { ...PAGE, paper: "#ffffff" })),
  );
  const target = { x: 578, y: 192, width: 44, height: 16 };
  expect([isCoveredSince(closed, open, target), isCoveredSince(open, closed, target)]).toEqual([true, false]);
});

test("a low list is the first place to scroll", () => {
  expect(scrollablesOf(rewards, "y")[0]).toMatchObject({ y: 250, height: 230 });
});

test("a list is scrolled by its heading, which stands outside it", async () => {
  const column = (title, x) => [
    words(title, x + 100, 40, "#222222", 24),
    card(x, 70, 200, 500),
    ...["Cook", "Smith", "Miner", "Guard"].map((name, i) => words(name, x + 100, 120 + i * 90, "#222222", 24)),
  ];
  const frame = await picture([...column("Tools", 100), ...column("Staff", 500)], PAGE);
  const places = scrollablesAround(frame, (await text("Staff").find(frame, eyes)).box, "y");
  expect([200, 600].map((x) => places.some((place) => contains(place, { x, y: 400 })))).toEqual([false, true]);
});

test("bot look prints the tree, with locators that a profile takes", async () => {
  const path = folderWith();
  await saveImage(rewards, path("a.png"));
  const { lines, status } = await bot(["look", path("a.png"), "--json", "--annotate", path("b.png")]);
  expect(status).toBe(0);
  expect(lines.map(({ kind }) => kind).slice(0, 5)).toEqual(["screen", "list", "row", "label", "button"]);
  expect(lines[4]).toMatchObject({
    parent: 2,
    greyed: true,
    locator: { text: "Claim", sameRowAs: { text: "Monday" } },
  });
  const printed = (await bot(["look", path("a.png")])).stdout.match(/\{ text: Claim.*\}/g);
  const profile = folderWith({ "p.yaml": `steps:\n${printed.map((locator) => `  - tap: ${locator}`).join("\n")}` });
  expect((await loadProfile(profile("p.yaml"))).data.steps).toHaveLength(3);
});

test.each([[[]], [["a.png", "--target", "practice"]]])("bot look with %j is bad usage", async (args) => {
  expect((await bot(["look", ...args])).status).toBe(2);
});
