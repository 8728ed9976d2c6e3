// As a new user: from the packed tarball, in an empty folder, with only what the tutorial says.
import { readFileSync, writeFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeAll, describe, expect, test } from "vitest";
import { start } from "../support/cli.js";
import { startDisplay } from "../support/display.js";
import { folderWith, has, ROOT, until } from "../support/machine.js";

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

  test.each([
    ["the tarball, globally", "global/bin/bot", "npm install --global --prefix global ./tapwright-*.tgz"],
    [
      "a git URL",
      "from-git/node_modules/.bin/bot",
      `mkdir from-git && cd from-git && echo {} > package.json && npm install "git+file://${ROOT}"`,
    ],
  ])(
    "from %s, the main job, the recorder and the MCP server run",
    async (_, command, install) => {
      await sh(install);
      expect(await sh(`${command} run nonogram-daily --target practice --count 1`)).toContain(
        "1 solved and 0 mistakes",
      );

      const recorder = start(path(command), ["record", "--target", "practice", "--json"], { cwd: path() });
      const { url } = await until("the recorder", () => recorder.lines[0]);
      const page = await fetch(url).then((response) => response.text());
      await recorder.stop();
      expect(page).toContain("Save a profile");

      const client = new Client({ name: "test", version: "1" });
      await client.connect(new StdioClientTransport({ command: path(command), args: ["mcp"], cwd: path() }));
      await client.callTool({ name: "connect", arguments: { target: "practice" } });
      const { structuredContent } = await client.callTool({ name: "look", arguments: {} });
      await client.close();
      expect(structuredContent.elements.map(({ text }) => text)).toContain("Missions");
    },
    400_000,
  );
});
