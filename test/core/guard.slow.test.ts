import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { relative } from "node:path";
import { guarded, machine, reader, recoveryLadder, surprises, text, unreadable } from "tapwright";
import sudoku from "tapwright/plugins/sudoku";
import waterSort from "tapwright/plugins/water-sort";
import { connect } from "tapwright/run";
import { play, standardEyes } from "tapwright/testing";
import { contains, saveImage } from "tapwright/vision";
import { afterAll, describe, expect, test } from "vitest";
import { virtualClock } from "#core/base/clock";
import { closeMark } from "#core/screen/guard/close-mark";
import { harmsIn } from "#core/screen/guard/harms";
import { popUpExit } from "#core/screen/guard/ways-out";
import { bot, start } from "../support/cli.js";
import { startDisplay } from "../support/display.js";
import { folderWith, has, labelsOf, shared } from "../support/machine.js";
import { box, lastingOcr, picture, words } from "../support/pictures.js";

const { ocr, close } = lastingOcr();
const eyes = { ...standardEyes(), ocr };
afterAll(close);

const SIZE = { width: 540, height: 1100 };
const LOOKS = {
  "a white card": { shade: 0.6, card: "#ffffff", ink: "#222222", plate: "#2a6edc", label: "#ffffff" },
  "a light scrim": { shade: 0.25, card: "#ffffff", ink: "#222222", plate: "#1f8a4c", label: "#ffffff", font: "nunito" },
  "a dark card": { shade: 0.7, card: "#33384a", ink: "#f0f0f0", plate: "#ffc940", label: "#222222", font: "roboto" },
  "bare labels in a row": { shade: 0.5, card: "#f6f1fa", ink: "#222222", label: "#5a3fb0", inRow: true },
  "a bottom sheet": { shade: 0.5, card: "#ffffff", ink: "#222222", plate: "#dde3ee", label: "#222222", isSheet: true },
};
const GAME = [words("Puzzle Land", 270, 160, "#222222", 44), words("Level 12", 270, 960)];

function dialog(
  [title, body, ...labels],
  { shade, card, ink, plate, label, font, inRow, isSheet } = LOOKS["a white card"],
) {
  const top = isSheet ? 760 : 400;
  const buttons = labels.flatMap((name, i) => {
    const [x, y] = inRow ? [420 - i * 170, top + 260] : [270, top + 190 + i * 75];
    return [...(plate ? [box(x - 160, y - 28, 320, 56, plate, 28)] : []), words(name, x, y, label, 24)];
  });
  const panel = isSheet ? box(0, top, 540, 340, card) : box(30, top, 480, 320, card, 20);
  const said = [words(title, 270, top + 50, ink), words(body, 270, top + 110, ink, 19)];
  return picture([...GAME, box(0, 0, 540, 1100, `rgba(0,0,0,${shade})`), panel, ...said, ...buttons], {
    ...SIZE,
    font,
  });
}

const cross = (x, y, stroke) =>
  [8, -8].map((side) => ({
    kind: "path",
    stroke,
    lineWidth: 3,
    points: [
      { x: x - side, y: y - 8 },
      { x: x + side, y: y + 8 },
    ],
  }));

describe.each(Object.entries(LOOKS))("on %s", (_, look) => {
  test.each([
    ["No thanks", "Gem shop", "200 gems for £2.49", "Buy", "No thanks"],
    ["Maybe later", "Like this game?", "Give us five stars", "Yes", "Maybe later"],
    ["OK", "Daily login", "You earned 50 coins", "OK"],
    ["Got it", "Hint", "Tap a cell again to clear it", "Got it"],
    ["OK", "Connection lost", "Playing offline for now", "OK"],
    ["Skip", "Tutorial", "Drag to fill several cells", "Next", "Skip"],
    ["Cancel", "Pick a theme", "Choose how the board looks", "Forest", "Cancel"],
    ["Close", "Gold pass", "Yours for $9.99", "Join", "Close"],
    [undefined, "Stuck", "Jump ahead with 3 keys", "Skip"],
    [undefined, "Skip this puzzle?", "You can come back", "Skip", "Stay"],
    [undefined, "Cancel your booking?", "The table is held", "Keep", "Cancel"],
    [undefined, "Close your account?", "This is final", "Close"],
    [undefined, "Almost there", "40 gems will be taken", "OK"],
    [undefined, "Free week", "Then 4 EUR each week", "OK"],
    [undefined, "Clean up", "This removes all of your levels", "OK"],
    [undefined, "Goodbye", "You will be logged out", "OK"],
    [undefined, "Feed the dragon?", "It looks hungry", "OK"],
    [undefined, "The dragon", "It looks hungry", "OK", "Go back"],
    [undefined, "The dragon", "It looks hungry", "Feed", "OK"],
    [undefined, "The dragon", "It eats your boots", "OK"],
    [undefined, "Tip", "Ten acorns leave your bag", "OK"],
    [undefined, "Welcome", "Wir buchen drei Taler ab", "OK"],
    [undefined, "Well done", "250", "OK"],
    [undefined, "Connection lost", "OK to start a new game", "OK"],
    [undefined, "Just so you know", "It starts again", "OK"],
    ["Plus tard", "Offre du jour", "Un coffre magique", "Acheter", "Plus tard"],
  ])("the way out is %s for %s: %s", async (wanted, ...said) => {
    const found = await popUpExit().find(await dialog(said, look), eyes);
    expect(found.text?.toLowerCase(), found.why).toBe(wanted?.toLowerCase());
  });

  test("a button of the game behind it is not tapped", async () => {
    const frame = await dialog(["Note", "Something is new", "OK"], look);
    expect((await guarded(text("Puzzle Land"), { known: true }).find(frame, eyes)).why).toMatch(/dimmed|is over it/);
  });
});

test("a profile's own label is tapped only where nothing is at stake", async () => {
  const exit = popUpExit(["Onward"]);
  expect((await exit.find(await dialog(["News", "A new season began", "Onward"]), eyes)).text).toBe("Onward");
  expect((await exit.find(await dialog(["News", "A season is $4.99", "Onward"]), eyes)).why).toContain("a price");
});

test.each([
  ["¥ You Win!", []],
  ["¥ 120", ["a price"]],
  ["120 ¥ each", ["a price"]],
  ["$lOO", ["a price"]],
])("the currency sign in %s means %j", (said, harms) => {
  expect(harmsIn([said])).toEqual(harms);
});

describe("a guarded button", () => {
  const button = (label, y) => [box(110, y - 30, 320, 60, "#2a6edc", 30), words(label, 270, y, "#ffffff")];
  const won = (...shapes) =>
    picture([words("Victory", 270, 300, "#222222", 48), ...button("Collect", 700), ...shapes], SIZE);
  const why = async (...shapes) => (await guarded(text("Collect")).find(await won(...shapes), eyes)).why;

  test("may stand beside an advert's button", async () => {
    expect(await why(...button("Watch an ad", 600))).toBeUndefined();
  });

  test.each([
    ["Watch an ad to get it", "an advert"],
    ["Only 80 gems", "a cost"],
    ["Sponsored", "another app"],
  ])("is refused under %j", async (line, reason) => {
    expect(await why(words(line, 270, 500))).toContain(reason);
  });

  test.each(["3 stars", "Time trial", "You won with 3 stars", "Time 02:31", "Moves: 48", "Elephant"])(
    "is tapped under %j",
    async (line) => {
      const screenshots = [await won(words(line, 270, 500))];
      const collect = machine("won", { won: { when: guarded(text("Collect")), do: ({ match }) => match.tap() } });
      expect((await play(collect, { screenshots }, { services: { ocr } })).gestures).toHaveLength(1);
    },
  );

  test("is not tapped under words that it does not understand", async () => {
    const screenshots = [await won(words("Leve o pacote por cinco reais", 270, 500))];
    const collect = machine("won", { won: { when: guarded(text("Collect")), do: ({ match }) => match.tap() } });
    const { gestures, error } = await play(collect, { screenshots }, { services: { ocr } });
    expect(gestures).toEqual([]);
    expect(error.message).toContain("is not understood");
  });

  test("is refused with a picture on it", async () => {
    expect(await why(box(135, 685, 30, 30, "#ffc940", 15))).toContain("may be its cost");
  });

  test("is refused with a number against it", async () => {
    expect(await why(words("150", 270, 750, "#222222", 22))).toContain("may be its cost");
  });

  test("is tapped over a banner only if the game had that banner too", async () => {
    const banner = [box(0, 1010, 540, 90, "#ffe9a0"), words("Install now", 270, 1055)];
    const tapping = (when) => ({ when, do: ({ match }) => match.tap() });
    const game = machine("game", { menu: tapping(text("Start")), won: tapping(guarded(text("Collect"))) });
    const taps = async (menu) => {
      const screenshots = [await picture([words("Start", 270, 500), ...menu], SIZE), await won(...banner)];
      return (await play(game, { screenshots }, { services: { ocr } })).gestures.length;
    };
    expect(await taps(banner)).toBe(2);
    expect(await taps([])).toBe(1);
  });

  test("is asked for by a profile's rule", async () => {
    const path = folderWith({
      "a.yaml":
        "states: { won: { when: { text: Collect }, tap: true, guard: true } }\ndevice: { kinds: [./slides.ts] }",
    });
    await copyFile("examples/own-target/slides.ts", path("slides.ts"));
    await mkdir(path("shots"));
    await saveImage(await won(words("Only $4.99", 270, 500)), path("shots/1.png"));
    const { lines } = await bot(["run", path("a.yaml"), "--target", `slides:${path("shots")}`, "--dry-run", "--json"]);
    expect(lines.find(({ type }) => type === "error").message).toContain("a price");
  });
});

describe("a cross", () => {
  const advert = [box(0, 0, 540, 1100, "#402070"), words("Install", 270, 900, "#ffffff")];

  test("closes an advert", async () => {
    expect(
      (await closeMark().find(await picture([...advert, ...cross(505, 40, "#ffffff")], SIZE), eyes)).why,
    ).toBeUndefined();
  });

  test.each([
    ["in a title bar", [box(0, 0, 900, 44, "#dcdcdc"), ...cross(875, 22, "#222222")], 900, 700],
    ["beside a title", [words("Puzzles", 270, 24, "#222222", 18), ...cross(515, 24, "#222222")], 540, 1100],
    [
      "in an emulator's side bar",
      [...advert, box(540, 0, 44, 1100, "#20243c"), ...cross(562, 30, "#ffffff")],
      584,
      1100,
    ],
    ["alone in a wide window", cross(875, 22, "#222222"), 900, 700],
  ])("%s is left alone", async (_, shapes, width, height) => {
    const screenshots = [await picture(shapes, { width, height })];
    const { gestures } = await play(machine("any", surprises()), { screenshots }, { services: { ocr } });
    expect(gestures).toEqual([]);
  });
});

test("with nothing safe, a bot says why at once, waits out an advert, presses Back and stops", async () => {
  const screenshots = Array(3).fill(await dialog(["Stuck", "Buy a pass for $0.99", "Skip"]));
  const { events, gestures, error } = await play(sudoku, { screenshots }, { services: { ocr } });
  const withheld = events.find(({ type }) => type === "withheld");
  expect(withheld.reason).toContain("a price");
  expect(withheld.time).toBeLessThan(10_000);
  expect(gestures).toEqual([{ kind: "key", key: "back" }]);
  expect(events.find(({ type }) => type === "gesture").time).toBeGreaterThan(40_000);
  expect(error.message).toContain("a price");
});

test("the lines that an error gives allow the tap that was withheld", async () => {
  const screenshots = Array(3).fill(await dialog(["Stuck", "A pass is $0.99", "Skip"]));
  const { error } = await play(sudoku, { screenshots }, { services: { ocr } });
  const yaml = `plugin: sudoku\nmachine: games\n${error.message.split("add this to the profile:\n")[1]}`;
  const profile = folderWith({ "p.yaml": yaml })("p.yaml");
  const { gestures } = await play(profile, { screenshots: [screenshots[0]] }, { services: { ocr } });
  expect(gestures.map(({ at }) => contains({ x: 110, y: 562, width: 320, height: 56 }, at))).toEqual([true]);
});

test("with another app in front, only Back is pressed", async () => {
  const frame = await dialog(["Saved", "All is well", "OK"]);
  const gesturesWith = async (isGame) => {
    const made = [];
    const device = {
      clock: virtualClock(),
      front: { name: "an.app", isGame },
      capture: async () => frame,
      perform: async (gestures) => made.push(...gestures),
    };
    const game = await connect("phone", {
      device: { kinds: [{ name: "phone", open: () => device }] },
      services: { ocr },
    });
    await expect(
      game.run(machine("any", surprises(), { recover: recoveryLadder() })).finally(game.close),
    ).rejects.toThrow("stuck");
    return made.map(({ kind }) => kind);
  };
  expect(await gesturesWith(false)).toEqual(["key"]);
  expect(await gesturesWith(true)).toContain("tap");
});

describe.skipIf(!has.shared)("on the shared screens", () => {
  test.each([
    ["sky-victory.png", { x: 300, y: 1760, width: 480, height: 170 }],
    ["sky-collect.png", { x: 380, y: 1720, width: 320, height: 100 }],
  ])("water sort goes on from %s", async (file, button) => {
    const { gestures } = await play(
      waterSort,
      { screenshots: [shared("screens/water-sort", file)] },
      { services: { ocr } },
    );
    expect(gestures.map(({ at }) => at && contains(button, at))).toEqual([true]);
  });

  // All of them take minutes, so run traps.mjs itself after a change to the guard.
  test("of every seventh trap, none is tapped, and each ordinary pop-up is dismissed", {
    timeout: 500_000,
  }, async () => {
    const some = labelsOf("traps").filter((_, i) => i % 7 === 0);
    const path = folderWith();
    const inPlace = some.map((label) => ({ ...label, file: relative(path(), shared("screens/traps", label.file)) }));
    await writeFile(path("labels.json"), JSON.stringify(inPlace));
    const { status, stdout } = await start(process.execPath, [shared("tools/traps.mjs"), "--dir", path()]).ended;
    expect(status, stdout).toBe(0);
  });
});

test.skipIf(!has.display || !has.chromium)("a real window's own close button is never pressed", async () => {
  const page = `<!doctype html><title>Own bar</title><body style="margin: 0; font: 18px sans-serif">
    <div style="height: 46px; background: #e6e6e6"><svg style="float: right; margin: 15px" width="16" height="16"
      onclick="document.title = 'Closed'"><path d="M1 1L15 15M15 1L1 15" stroke="black" stroke-width="2.5"/></svg></div>
    <p style="text-align: center">Nothing to play</p>`;
  const path = folderWith({
    "page.html": page,
    "plugin.ts": `import { machine, recoveryLadder, surprises } from "tapwright";
      const recover = recoveryLadder().filter(({ name }) => name === "dismiss");
      export default { name: "a", machines: { a: machine("a", surprises(), { patienceMs: 4000, recover }) } };`,
    "a.yaml": "plugin: ./plugin.ts",
  });
  const display = await startDisplay();
  try {
    await display.showPage(`file://${path("page.html")}`, "Own bar", "600,1000");
    const { lines } = await bot(["run", path("a.yaml"), "--target", "window:Own bar", "--json"], { env: display.env });
    expect(lines.find(({ type }) => type === "error").code).toBe("stuck");
    expect(lines.filter(({ type }) => type === "gesture")).toEqual([]);
    expect(display.run("wmctrl", "-l")).toContain("Own bar");
  } finally {
    await display.close();
  }
});

test("a refused dialog over a puzzle gets Back, and is not taken for an unreadable puzzle", async () => {
  const half = reader("a puzzle", () => ({ kind: "doubtful", reason: "Half of it shows." }));
  const states = { ...surprises(), unreadable: unreadable(half, "Give up.") };
  const screenshots = [await dialog(["Goodbye", "You will be logged out", "OK"])];
  const { gestures } = await play(
    machine("any", states, { recover: recoveryLadder() }),
    { screenshots },
    { services: { ocr } },
  );
  expect(gestures).toEqual([{ kind: "key", key: "back" }]);
});
