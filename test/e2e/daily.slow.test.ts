import { describe, expect, test } from "vitest";
import { bot, startBot } from "../support/cli.js";
import { startDisplay, VNC_PASSWORD } from "../support/display.js";
import { has, until } from "../support/machine.js";
import { refereed } from "../support/referee.js";

const DAILY = ["run", "profiles/nonogram-daily.yaml", "--json"];
const TITLE = "BlueStacks App Player";

async function withPracticePage(use) {
  const page = startBot(["practice", "nonogram", "--calm", "--seed", "4", "--title", TITLE, "--json"]);
  try {
    const { url } = await until("the practice page", () => page.lines[0]);
    await use(url, async () => (await fetch(`${url}score`)).json());
  } finally {
    await page.stop();
  }
}

test.skipIf(!has.display || !has.chromium)(
  "the unchanged daily profile plays two days by real capture and mouse, while its window is moved",
  () =>
    withPracticePage(async (url, score) => {
      const display = await startDisplay();
      try {
        const window = await display.showPage(url, TITLE);
        const run = startBot([...DAILY, "--count", "2"], { env: display.env });
        await until("the first win", () => run.stdout.includes('"completed":1'), 90_000);
        // A person takes the mouse first, as they must to move a window.
        await until(
          "the pause",
          () => display.run("xdotool", "mousemove", 1300, 1200) || run.stdout.includes("You moved the mouse"),
        );
        display.run("wmctrl", "-ir", window.id, "-e", "0,400,60,760,1100");
        const { status, lines } = await run.ended;
        expect([status, lines.at(-1).completed, await score()]).toEqual([0, 2, { solved: 2, mistakes: 0 }]);
      } finally {
        await display.close();
      }
    }),
);

test.skipIf(!has.chromium)("the unchanged daily profile plays a day in a browser", () =>
  withPracticePage(async (url, score) => {
    const { status, lines } = await bot([...DAILY, "--count", "1", "--target", `browser:${url}`]);
    expect([status, lines.at(-1).completed, await score()]).toEqual([0, 1, { solved: 1, mistakes: 0 }]);
  }),
);

test("three practice targets run at once, each event naming its own", async () => {
  const targets = [1, 2, 3].map((seed) => `practice:${seed}`);
  const { status, lines } = await bot([...DAILY, "--count", "1", ...targets.flatMap((target) => ["--target", target])]);
  expect([status, lines.at(-1)]).toMatchObject([
    0,
    { type: "summary", completed: 3, practice: { solved: 3, mistakes: 0 } },
  ]);
  expect(new Set(lines.slice(0, -1).map(({ target }) => target))).toEqual(new Set(targets));
});

describe.skipIf(!has.puzzles || !has.shared)("Pattern, judged by its own save file", () => {
  test.each([
    ["5x5#2", "--minimised"],
    ["20x15#4", "--size", "900x760"],
  ])("%s", async (...game) => {
    const verdict = await refereed(["pattern", ...game], ["profiles/pattern.yaml"]);
    expect(verdict, verdict.stderr).toMatchObject({ solved: true, wrong: 0, exit: 0 });
  });

  test("by the general profile, with no option set", async () => {
    const run = ["nonogram-board", "--target", "window:Pattern", "--count", "1"];
    const verdict = await refereed(["pattern", "10x10#5"], run);
    expect(verdict, verdict.stderr).toMatchObject({ solved: true, wrong: 0, exit: 0 });
  });
});

test.skipIf(!has.puzzles || !has.vnc)("Pattern is won over VNC, which refuses a wrong password", async () => {
  const display = await startDisplay({ vnc: "640x640" });
  const run = (password) =>
    bot(["run", "profiles/pattern.yaml", "--target", display.vncTarget, "--count", "1", "--json"], {
      env: { TAPWRIGHT_VNC_PASSWORD: password },
    });
  try {
    display.launch("sgt-pattern", "10x10#3");
    display.run("wmctrl", "-ir", await display.windowTitled("Pattern"), "-b", "add,fullscreen");
    const won = await run(VNC_PASSWORD);
    expect([won.status, won.lines.at(-1).completed], won.stdout).toEqual([0, 1]);
    expect((await run("wrong")).lines.at(-2).message).toContain("TAPWRIGHT_VNC_PASSWORD");
  } finally {
    await display.close();
  }
});

test.skipIf(!has.puzzles)("a missing window lists the open ones", async () => {
  const display = await startDisplay();
  display.launch("sgt-pattern");
  await display.windowTitled("Pattern");
  const { status, stderr } = await bot(["run", "nonogram-daily"], { env: display.env });
  await display.close();
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/No window's title contains "BlueStacks App Player".*--target "window:Pattern"/s),
  ]);
});
