import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseTrace, readTrace } from "#core/trace/reader";
import { TraceWriter } from "#core/trace/writer";
import { bot, startBot } from "../support/cli.js";
import { folderWith, until } from "../support/machine.js";

const DAILY = ["run", "nonogram-daily", "--json", "--target"];

function runAction(body, env) {
  const path = folderWith({
    "p.ts": `import { definePlugin } from "tapwright";
      const game = { score: { solved: 0, mistakes: 0 }, draw: () => ({ width: 50, height: 50, scale: 1, font: "inter", shapes: [] }), take() {} };
      export default definePlugin({ name: "p", practice: () => game, machines: { m: async (bot) => { console.log("noise"); await bot.screen.look(); ${body} } } });`,
    "p.yaml": "plugin: ./p.ts\ntarget: practice",
  });
  return startBot(["run", path("p.yaml"), "--json"], { env });
}

test.each([
  [["run"]],
  [["run", "nonogram-daily", "--count", "0"]],
  [["run", "nowhere.yaml"]],
  [["frobnicate"]],
  [["run", "pattern", "--target", "window:A", "--target", "window:B"]],
])("%j is bad usage", async (args) => {
  expect(await bot(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.not.stringContaining("    at ") });
});

test("a window target with no display says so, and never falls back to practice", async () => {
  const { status, lines } = await bot(["run", "nonogram-daily", "--json"]);
  expect([status, lines]).toMatchObject([1, [{ code: "no-display" }, { type: "summary", completed: 0, gestures: 0 }]]);
});

test("a dry run shows its gesture and makes none", async () => {
  const { status, lines } = await bot([...DAILY, "practice:1", "--dry-run"]);
  expect([status, lines.filter(({ dryRun }) => dryRun).length > 0, lines.at(-1).gestures]).toEqual([0, true, 0]);
});

test("a plugin that throws leaves its frame and last moments, and stdout stays JSON", async () => {
  const { status, lines, stderr } = await runAction('throw new Error("boom");').ended;
  const { message, frameFile, traceFile } = lines.at(-2);
  expect([status, message, existsSync(frameFile), stderr]).toEqual([
    1,
    expect.stringMatching(/boom.*p\.ts/),
    true,
    "noise\n",
  ]);
  expect((await readTrace(traceFile)).timeline.at(-1).type).toBe("error");
});

test.each([["await new Promise(() => {});"], ["for (;;);"]])("a plugin that hangs in %s is ended", async (body) => {
  const { status, lines } = await runAction(body, { TAPWRIGHT_HANG_SECONDS: "4" }).ended;
  expect([status, lines.at(-2).code, lines.at(-1).type]).toEqual([1, "hung", "summary"]);
});

test.each(["SIGINT", "SIGTERM"])("%s ends even an endless loop, with a summary and no process left", async (signal) => {
  const run = runAction('console.log("pid", process.pid); for (;;);');
  const pid = await until("the loop", () => run.stderr.match(/pid (\d+)/)?.[1]);
  const { status, lines } = await run.stop(signal);
  expect([status, lines.at(-1).type]).toEqual([130, "summary"]);
  expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH");
});

test("a run cancelled while its profile loads still ends with a summary", async () => {
  const path = folderWith({
    "p.ts": `const held = setInterval(console.error, 100, "loading");
      await new Promise((resolve) => process.once("SIGINT", resolve));
      clearInterval(held);
      export default { name: "p", practice() {}, machines: { m() {} } };`,
    "p.yaml": "plugin: ./p.ts\ntarget: practice",
  });
  const run = startBot(["run", path("p.yaml"), "--json"]);
  await until("the plugin to load", () => run.stderr.includes("loading"));
  const { status, lines, stderr } = await run.stop("SIGINT");
  expect([status, lines.at(-1)?.type, stderr.endsWith("Cancelled.\n")]).toEqual([130, "summary", true]);
});

test("a closed stdout ends the run quietly", async () => {
  const run = startBot([...DAILY, "practice:1"]);
  await until("output", () => run.stdout);
  run.child.stdout.destroy();
  expect(await run.ended).toMatchObject({ status: 130, stderr: "Cancelled.\n" });
});

test.skipIf(!existsSync("/dev/full"))("a full disk while tracing is named", async () => {
  const { status, lines } = await bot([...DAILY, "practice:1", "--trace", "/dev/full"]);
  expect([status, lines[0].message]).toEqual([1, expect.stringContaining("the disk is full")]);
});

test("a recorded run replays to the same gestures, and a changed one reports the first difference", async () => {
  const trace = folderWith()("run.trace");
  const gestures = ({ lines }) => lines.flatMap(({ gesture }) => gesture ?? []);
  const recorded = await bot([...DAILY, "practice:2", "--count", "1", "--trace", trace]);
  const replayed = await bot([...DAILY, `replay:${trace}`]);
  expect([replayed.status, gestures(replayed), gestures(recorded).length > 5]).toEqual([0, gestures(recorded), true]);
  const changed = await bot([...DAILY, `replay:${trace}`, "--set", "stepMs=30"]);
  expect([changed.status, changed.lines.at(-2).message]).toEqual([
    1,
    expect.stringMatching(/^Gesture \d+ differs, on frame \d+/),
  ]);
});

const noise = (id) => ({
  width: 6,
  height: 6,
  data: Uint8Array.from({ length: 144 }, (_, i) => (i < 100 ? (i * id * 31) % 251 : 0)),
});

function written(count, maxBytes) {
  const file = folderWith()("t.trace");
  const writer = new TraceWriter(file, maxBytes);
  for (let id = 1; id <= count; id++) writer.add({ id, frame: noise(id), time: id });
  writer.close();
  return readFileSync(file);
}

test("a trace cut at any byte opens up to its last whole record, or is refused by name", () => {
  const bytes = written(4);
  for (let length = 0; length <= bytes.length; length++) {
    const cut = bytes.subarray(0, length);
    if (!cut.includes("\n")) expect(() => parseTrace(cut, "t.trace")).toThrow(/^t\.trace is not a trace/);
    else {
      const trace = parseTrace(cut, "t.trace");
      expect(trace.timeline).toHaveLength(String(cut).match(/"look".*\n/g)?.length ?? 0);
      for (const { frame } of trace.timeline.toReversed())
        expect([...trace.frame(frame).data]).toEqual([...noise(frame).data]);
    }
  }
});

test("a trace keeps to its size by dropping its start", () => {
  const bytes = written(300, 8000);
  const trace = parseTrace(bytes, "t.trace");
  expect([bytes.length <= 8000, trace.timeline.at(-1).frame]).toEqual([true, 300]);
  for (const { frame } of trace.timeline) expect([...trace.frame(frame).data]).toEqual([...noise(frame).data]);
});

test("read goes on after a bad file, and then fails", async () => {
  const { status, lines } = await bot([
    "read",
    "nonogram",
    "nowhere.png",
    "test/stored/release-62d5123/examples/fifteen/templates/1.png",
    "--json",
  ]);
  expect([status, lines]).toMatchObject([
    1,
    [{ file: "nowhere.png", error: { code: "not-found" } }, { screen: "unknown" }],
  ]);
});
