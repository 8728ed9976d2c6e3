// As a new user: from the packed tarball, in an empty folder, with only what the tutorial says.
import { readFileSync, writeFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { start } from "../support/cli.js";
import { startDisplay } from "../support/display.js";
import { folderWith, has, ROOT } from "../support/machine.js";

describe.skipIf(!process.env.CI)("an installed copy (needs the network, so it runs when CI is set)", () => {
  const path = folderWith({ "package.json": "{}", "global/.keep": "" });
  async function sh(line, folder = "", env = {}) {
    const { status, stdout, stderr } = await start("sh", ["-c", line], {
      cwd: path(folder),
      env: { npm_config_prefer_offline: "true", ...env },
    }).ended;
    expect(status, `${line}\n${stdout}\n${stderr}`).toBe(0);
    return stdout;
  }
  beforeAll(
    () =>
      sh(
        `npm pack --silent --ignore-scripts "${ROOT}" && npm install ./tapwright-*.tgz && npx tapwright new fifteen && cd fifteen && npm install`,
      ),
    300_000,
  );

  test("plays a shipped profile by its name", async () => {
    expect(await sh("npx tapwright run nonogram-daily --target practice --count 1")).toContain(
      "1 solved and 0 mistakes",
    );
  });

  test("a new project type-checks, passes its test and runs", async () => {
    expect(await sh("npm run check && npm test && npm start", "fifteen")).toContain("3 solved and 0 mistakes");
  });

  test.skipIf(!has.puzzles)("the tutorial's code compiles and wins the real game", async () => {
    const tutorial = readFileSync("docs/tutorial.md", "utf8");
    for (const [, name, code] of tutorial.matchAll(/`([\w.]+)`:\n\n```\w+\n(.*?)```/gs)) {
      expect(code).toBe(readFileSync(`examples/fifteen/${name}`, "utf8"));
      writeFileSync(path(`fifteen/${name}`), code);
    }
    const display = await startDisplay();
    display.launch("sgt-fifteen", "4x4#2");
    await display.windowTitled("Fifteen");
    expect(
      await sh("rm practice.ts plugin.test.ts && npm run check && npm start", "fifteen", display.env).finally(() =>
        display.close(),
      ),
    ).toMatch(/Completed 1.*1 completed/s);
  });

  test("installs globally from the tarball, and locally from a git URL", async () => {
    await sh(`npm install --global --prefix "${path("global")}" ./tapwright-*.tgz`);
    await sh(`mkdir from-git && cd from-git && echo {} > package.json && npm install "git+file://${ROOT}"`);
    for (const command of ["global/bin/bot", "from-git/node_modules/.bin/bot"])
      expect(await sh(`${command} run sudoku --target practice --count 1`)).toContain("1 solved and 0 mistakes");
  }, 400_000);
});
