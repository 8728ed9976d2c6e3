// What a tap is recorded as, and where it is found on another day.
import { readFileSync, rmSync } from "node:fs";
import { isMiss } from "tapwright";
import { play, standardEyes } from "tapwright/testing";
import { contains, grown } from "tapwright/vision";
import { afterAll, describe, expect, test, vi } from "vitest";
import { IdleGame } from "#core/practice/idle-game";
import { describeTap } from "#core/recorder/describe-tap";
import { Recorder } from "#core/recorder/recorder";
import { Workspace } from "#core/recorder/workspace";
import { recognised } from "#core/screen/evidence/recognition";
import { exactWording } from "#core/vision/text/steady-words";
import { folderWith } from "../support/machine.js";
import { box, button, picture, words } from "../support/pictures.js";

const eyes = standardEyes();
afterAll(() => eyes.ocr.close());

/** Records a tap at `at` on one screen, and looks for it on another. */
async function later(then, at, now, { after = then, ...options } = {}) {
  const before = await picture(then);
  const { locator, evidence } = await describeTap(
    { before, after: await picture(after) },
    at,
    eyes,
    async () => "a.png",
  );
  const found = await recognised("it", evidence, before).find(await picture(now, options), eyes);
  const centre = !isMiss(found) && { x: found.box.x + found.box.width / 2, y: found.box.y + found.box.height / 2 };
  return { locator, centre, why: found.why };
}

const rows = (names, draw) => names.flatMap((name, i) => [words(name, 120, 150 + i * 100), ...draw(150 + i * 100, i)]);
const buy = (y) => button("Buy", 480, y);
const gem = (x, y, fill = "#d03030") => [box(x - 16, y - 16, 32, 32, fill, 6), box(x - 6, y - 12, 8, 18, "#ffffff")];

test.each([
  ["Level: 1", "Level: #"],
  ["Cost: 10 B", "Cost: #"],
  ["7/Sec", "#/Sec"],
  ["Hut (6)", "Hut (#)"],
  ["Buy 10", "Buy 10"],
  ["+1", "+1"],
])("%j is named %j", (text, wording) => {
  expect(exactWording(text)).toBe(wording);
});

describe("a recorded tap", () => {
  test("on a tile's count is named by the tile, and follows it", async () => {
    const tile = (name, level, x) => [
      box(x - 80, 200, 160, 90, "#203060", 6),
      words(name, x, 228, "#ffffff", 24),
      words(`Level: ${level}`, x, 264, "#ffffff", 22),
    ];
    const then = [...tile("Boots", 2, 110), ...tile("Mace", 1, 300)];
    const now = [...tile("Boots", 7, 110), ...tile("Pants", 1, 300), ...tile("Mace", 5, 490)];
    const { locator, centre } = await later(then, { x: 300, y: 264 }, now);
    expect(locator).toEqual({ text: "Mace" });
    expect(centre.x).toBeCloseTo(490, -1);
  });

  test("on a number that the tap changed takes any number", async () => {
    const { locator } = await later(button("Cursor 15", 300, 200, { width: 200 }), { x: 300, y: 200 }, [], {
      after: button("Cursor 18", 300, 200, { width: 200 }),
    });
    expect(locator).toEqual({ text: "Cursor #" });
  });

  test("on a small shaded button in a line of larger words is named by the button", async () => {
    const grey = (level) => `rgb(${level},${level},${level})`;
    const shaded = (label, x) => [
      box(x - 21, 190, 42, 19, "#222222"),
      ...Array.from({ length: 17 }, (_, row) => box(x - 20, 191 + row, 40, 1, grey(255 - 7 * row))),
      words(label, x, 200, "#000000", 11),
    ];
    const line = (price) => [
      ...shaded("lower", 30),
      ...shaded("raise", 76),
      words(`Price each: ${price}`, 160, 200, "#000000", 16),
    ];
    const { locator, centre } = await later(line(25), { x: 30, y: 200 }, line(31));
    expect(locator).toEqual({ text: "lower" });
    expect(centre.x).toBeCloseTo(30, -1);
  });

  test("on a short label keeps to its row, though a reader's box round it was loose", async () => {
    const before = await picture(rows(["Tents", "Temples"], (y) => button("Go", 480, y)));
    const now = await picture(rows(["Tents", "Huts", "Temples"], (y) => button("Go", 480, y)));
    const { evidence } = await describeTap({ before, after: before }, { x: 480, y: 250 }, eyes, async () => "a.png");
    evidence.target.box = grown(evidence.target.box, evidence.target.box.width * 0.7, 4);
    const found = await recognised("it", evidence, before).find(now, eyes);
    expect(found.why ?? contains(found.box, { x: 480, y: 350 })).toBe(true);
  });

  test("on Buy 10 does not take Buy 500 in its place", async () => {
    const wide = (label) => [words("Arrows", 120, 200), ...button(label, 400, 200, { width: 180 })];
    expect((await later(wide("Buy 10"), { x: 400, y: 200 }, wide("Buy 500"))).centre).toBe(false);
  });

  test("keeps to its row in a longer list at another size", async () => {
    const now = rows(["Oil", "Rope", "Nails", "Lantern"], buy);
    const { locator, centre } = await later(rows(["Rope", "Lantern"], buy), { x: 480, y: 250 }, now, { scale: 1.25 });
    expect(locator).toEqual({ text: "Buy", sameRowAs: { text: "Lantern" } });
    expect(centre.y / 1.25).toBeCloseTo(450, -1);
  });

  test("on the only icon of its kind does not take another row's when its own has gone", async () => {
    const only = (row) => rows(["Knife", "Mace"], (y, i) => (i === row ? gem(230, y) : []));
    const { centre, why } = await later(only(0), { x: 230, y: 150 }, only(1));
    expect(centre).toBe(false);
    expect(why).toContain("its neighbour shows");
  });

  test("on an icon does not take one of another colour", async () => {
    expect((await later(gem(300, 300), { x: 300, y: 300 }, gem(300, 300, "#30a030"))).centre).toBe(false);
  });

  test("stops and names both places where two are as likely", async () => {
    const { why } = await later(gem(300, 400), { x: 300, y: 400 }, [...gem(100, 400), ...gem(500, 400)]);
    expect(why).toMatch(/two places are as likely, at \d+,\d+ and at \d+,\d+/);
  });

  test("is not found under a shade", async () => {
    const screen = [words("Stones", 200, 250), ...gem(300, 300), words("Pebbles", 380, 350)];
    const { why } = await later(screen, { x: 300, y: 300 }, [...screen, box(0, 0, 600, 800, "rgba(0,0,0,0.5)")]);
    expect(why).toBe("it is dimmed behind something");
  });
});

describe("a recording", () => {
  async function recorded(use) {
    const path = folderWith();
    vi.stubEnv("TAPWRIGHT_STORE", path("store"));
    const recorder = await Recorder.open({ target: "practice" }, new AbortController().signal);
    const scale = (await recorder.look()).frame.width / 1000;
    const tap = async (x, y) =>
      recorder.record({ kind: "tap", at: { x: x * scale, y: y * scale } }, (await recorder.look()).id);
    await tap(500, 1150);
    await tap(805, 470);
    await use?.(recorder, path);
    return { path, unsaved: await recorder.close() };
  }
  const bought = async (file) => {
    const game = Object.assign(new IdleGame({ seed: 2 }), { gold: 900 });
    await play(file, { practice: game });
    return game.bought;
  };

  test("plays with its evidence, without it, and as it is edited", async () => {
    const { path } = await recorded(async ({ workspace, draft }, path) => {
      await workspace.saveAs(path("a/profile.yaml"));
      await draft.edit(draft.rows[1].id, draft.rows[1].text.replace("Lantern", "Pickaxe"));
      await workspace.saveAs(path("b/profile.yaml"));
    });
    expect(await bought(path("a/profile.yaml"))).toEqual(["Lantern"]);
    expect(await bought(path("b/profile.yaml"))).toEqual(["Pickaxe"]);
    rmSync(path("a/evidence"), { recursive: true });
    expect(await bought(path("a/profile.yaml"))).toEqual(["Lantern"]);
  });

  test("that was never saved is kept", async () => {
    expect(await bought((await recorded()).unsaved)).toEqual(["Lantern"]);
  });
});

describe("a saved chore that is opened", () => {
  const WRITTEN =
    "# Mine.\ntarget: practice\nsteps:\n  # First the shop.\n  - tap: Shop # It is slow.\n  # Then home.\n  - key: back\n";
  async function opened() {
    const file = folderWith({ "p.yaml": WRITTEN })("p.yaml");
    const { workspace } = await Workspace.open({ profile: file });
    return { workspace, draft: workspace.draft, text: () => readFileSync(file, "utf8") };
  }

  test("keeps each comment with its step", async () => {
    const { workspace, draft, text } = await opened();
    draft.move(draft.rows[1].id, -1);
    await workspace.save();
    expect(text()).toBe(
      "# Mine.\ntarget: practice\nsteps:\n  # Then home.\n  - key: back\n  # First the shop.\n  - tap: Shop # It is slow.\n",
    );
  });

  test("is not saved while it shows a refused edit, which can be undone", async () => {
    const { workspace, draft, text } = await opened();
    expect(await draft.edit(draft.rows[0].id, "tapp: Missions")).toContain('Did you mean "tap"');
    await expect(workspace.save()).rejects.toThrow("Step 1 is not valid");
    draft.undo();
    await workspace.save();
    expect(text()).toBe(WRITTEN);
  });
});
