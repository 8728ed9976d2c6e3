// `bot mcp` through the official client, `bot do` and `bot run -`.
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BOT, bot, startBot } from "../support/cli.js";
import { folderWith } from "../support/machine.js";

describe("an agent", () => {
  const path = folderWith({
    "code.yaml": "plugin: ./code.ts\ntarget: practice",
    "code.ts": 'import { writeFileSync } from "node:fs"; writeFileSync("ran", "");',
    "secret.yaml": `target: practice\nsteps: [{ type: "\${env.HOME}" }]`,
  });
  const client = new Client({ name: "test", version: "1" });
  const call = async (name, args = {}, options = {}) => {
    const { structuredContent, content } = await client.callTool({ name, arguments: args }, options);
    return { ...structuredContent, picture: content.find(({ type }) => type === "image") };
  };
  const idOf = ({ elements }, label) => elements.find(({ text }) => text === label).id;

  beforeAll(() => {
    const env = { TAPWRIGHT_STORE: path("store"), TAPWRIGHT_FAILURES: path("failures"), XDG_DATA_HOME: path("data") };
    return client.connect(
      new StdioClientTransport({ command: process.execPath, args: [BOT, "mcp"], cwd: path(), env }),
    );
  });
  afterAll(() => client.close());

  test("works a chore out, saves it, and the profile plays alone", async () => {
    await call("connect", { target: "practice" });
    const home = await call("look");
    expect(home.picture.mimeType).toBe("image/jpeg");
    const miswritten = await call("do", { steps: [{ tap: "Missions", expect: { not: "Shop" } }] });
    expect(miswritten.error.code).toBe("usage");
    const missions = await call("do", { steps: [{ tap: { element: idOf(home, "Missions") } }] });
    expect(missions.steps).toEqual([expect.stringContaining("text: Missions")]);
    const stale = await call("do", { steps: [{ tap: { element: idOf(home, "Shop") } }] });
    expect([stale.error.code, stale.steps.length]).toEqual(["stale-element", 1]);
    const claim = { text: "Claim", sameRowAs: { text: "Daily login" } };
    const told = [];
    const onprogress = ({ message }) => told.push(message);
    const claimed = await call("do", { steps: [{ scrollUntil: "Daily login" }, { tap: claim }] }, { onprogress });
    expect([claimed.error, claimed.steps.length, told]).toEqual([undefined, 3, ["Step 1 of 2", "Step 2 of 2"]]);
    expect(await call("save", { file: "daily/profile.yaml" })).not.toHaveProperty("error");
    expect(readFileSync(path("daily/profile.yaml"), "utf8")).toMatch(/Daily login.*evidence: \d/);
    const progress = [];
    const run = await call("run", { profile: "daily/profile.yaml" }, { onprogress: (one) => progress.push(one) });
    expect([run.error, run.summary.completed, progress.length > 0]).toEqual([undefined, 1, true]);
    expect((await call("history", { profile: "daily/profile.yaml" })).runs).toMatchObject([{ outcome: "done" }]);
  });

  test("mends one step of a saved chore, and overwrites it only when it says so", async () => {
    await call("connect", { profile: "daily/profile.yaml" });
    const { steps } = await call("do", { steps: [{ tap: "Shop" }], replace: 1 });
    expect([steps.length, steps[0]]).toEqual([3, expect.stringContaining("Shop")]);
    expect(await call("save", { file: "daily/profile.yaml" })).toHaveProperty("error");
    expect(readFileSync(path("daily/profile.yaml"), "utf8")).not.toContain("Shop");
    await call("save", { file: "daily/profile.yaml", overwrite: true });
    expect(readFileSync(path("daily/profile.yaml"), "utf8")).toContain("Shop");
  });

  test("cannot lift the guard, leave its folder, read the environment or load code", async () => {
    symlinkSync(folderWith()(), path("link"));
    for (const [name, args] of [
      ["do", { steps: [{ tap: "Shop", spendRealMoney: true }] }],
      ["do", { steps: [{ type: `\${env.HOME}` }] }],
      ["save", { file: "../out.yaml" }],
      ["save", { file: "link/out.yaml" }],
      ["run", { profile: "code.yaml" }],
      ["run", { profile: "secret.yaml" }],
      ["connect", { target: `browser:file://${path("secret.yaml")}` }],
    ])
      expect((await call(name, args)).error?.code, JSON.stringify(args)).toBe("not-allowed");
    expect(existsSync(path("ran"))).toBe(false);
  });
});

test("bot do makes steps, and fails as a run does", async () => {
  const done = await bot(["do", "[{ tap: Shop }, { waitFor: Pickaxe }]", "--target", "practice", "--json"]);
  expect([done.status, done.lines.at(-1).type], done.stderr).toEqual([0, "summary"]);
  const wrong = await bot(["do", "tapp: Shop", "--target", "practice"]);
  expect([wrong.status, wrong.stderr]).toEqual([2, expect.stringContaining('Did you mean "tap"')]);
});

test("bot run - reads a profile from stdin", async () => {
  const run = startBot(["run", "-", "--json"]);
  run.child.stdin.end("target: practice\nsteps: [{ tap: Shop }]");
  expect(await run.ended).toMatchObject({
    status: 0,
    lines: expect.arrayContaining([expect.objectContaining({ type: "gesture" })]),
  });
});
