// Time limits, Ctrl+C and the exit statuses hold, whatever a puzzle, a plugin or a client does.
import { existsSync, openSync } from "node:fs";
import { connect } from "node:net";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { serveEndpoint } from "#core/web/endpoint/routes";
import { bot, startBot } from "../support/cli.js";
import { folderWith, until } from "../support/machine.js";
import { PUZZLE, printedSudoku } from "../support/sudoku.js";

const photo = await printedSudoku();
const square = (clue) => JSON.stringify({ rows: Array(100).fill(clue), columns: Array(100).fill(clue) });
/** No line logic starts it, and its search is very long. */
const TANGLED = square(Array(18).fill(2).fill(1, 9));

describe("--timeout", () => {
  test("ends --grade", async () => {
    const file = folderWith({ "p.json": square([1]) })("p.json");
    const { status, lines } = await bot(["solve", "nonogram", file, "--grade", "--timeout", "0.3", "--json"]);
    expect([status, lines[0].error.code]).toEqual([1, "timeout"]);
  });

  test("ends convert --solved", async () => {
    const path = folderWith({ "p.json": TANGLED });
    const run = await bot(["nonogram", "convert", path("p.json"), path("p.svg"), "--solved", "--timeout", "0.05"]);
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("was not solved in 0.05 s") });
  });
});

test("Ctrl+C ends endless generation in the middle of a large puzzle", async () => {
  const run = startBot(["nonogram", "generate", "--endless", "--size", "100"]);
  // It says nothing until a puzzle is made. If it has not begun by now, the signal itself ends it.
  await sleep(3000);
  const { status, child } = await run.stop("SIGINT");
  expect(status === 130 || child.signalCode === "SIGINT").toBe(true);
});

describe("a user's read or solve", () => {
  function startWith(body, verb, ...args) {
    const path = folderWith({
      "p.ts": `export default { name: "p", machines: { m() {} }, ${body} };`,
      "a.png": photo,
    });
    return startBot([verb, path("p.ts"), path("a.png"), "--json", ...args]);
  }

  test.each([
    ["never settles", "read: () => new Promise(() => {})", "read", "crashed"],
    ["never settles", "async *solve() { await new Promise(() => {}); }", "solve", "crashed"],
    ["exits", "read() { process.exit(0); }", "read", "crashed"],
    ["yields nothing", "async *solve() {}", "solve", "no-answer"],
  ])("that %s fails with a line", async (_, body, verb, code) => {
    expect(await startWith(body, verb).ended).toMatchObject({ status: 1, lines: [{ error: { code } }] });
  });

  test("that loops is ended by --timeout", async () => {
    const run = await startWith("async *solve() { for (;;); }", "solve", "--timeout", "0.2").ended;
    expect(run).toMatchObject({ status: 1, lines: [{ error: { code: "timeout" } }] });
  });

  test("prints to stderr, and not into --json", async () => {
    const run = await startWith('read() { console.log("noise"); return { fields: { a: 1 } }; }', "read").ended;
    expect(run).toMatchObject({ status: 0, lines: [{ a: 1 }], stderr: "noise\n" });
  });

  test("gives 130 for SIGTERM", async () => {
    const run = startWith(
      'async read() { console.log("began"); await new Promise((r) => setTimeout(r, 99_000)); }',
      "read",
    );
    await until("the read", () => run.stderr.includes("began"));
    expect((await run.stop()).status).toBe(130);
  });
});

describe("a run", () => {
  function startAction(body, env, before = "") {
    const path = folderWith({
      "p.ts": `${before}
        const game = { score: {}, draw: () => ({ width: 50, height: 50, scale: 1, font: "inter", shapes: [] }), take() {} };
        export default { name: "p", practice: () => game, machines: { m: async (bot) => { await bot.screen.look(); ${body} } } };`,
      "p.yaml": "plugin: ./p.ts\ntarget: practice",
    });
    return startBot(["run", path("p.yaml"), "--json"], { env });
  }

  test.each(["for (;;);", "process.exit(3);"])("that ends in %s leaves its frame", async (body) => {
    const { status, lines } = await startAction(body, { TAPWRIGHT_HANG_SECONDS: "6" }).ended;
    expect([status, existsSync(lines.at(-2).frameFile)]).toEqual([1, true]);
  });

  test.each([
    'console.error("loading"); for (;;);',
    'await new Promise(() => setInterval(console.error, 99, "loading"));',
  ])("whose import hangs in %s is ended by Ctrl+C", async (hang) => {
    const run = startAction("", {}, hang);
    await until("the import", () => run.stderr.includes("loading"));
    expect(await run.stop("SIGINT")).toMatchObject({ status: 130, lines: [{ type: "summary" }] });
  });

  test("that loops does not outlive a killed parent", async () => {
    const run = startAction('console.log("pid", process.pid); for (;;);');
    await until("the loop", () => run.stderr.includes("pid"));
    // The worker shares its parent's stderr, which closes only when both have gone.
    const { child } = await run.stop("SIGKILL");
    expect([child.signalCode, child.stderr.readableEnded]).toEqual(["SIGKILL", true]);
  });

  test.skipIf(!existsSync("/dev/full"))("with a full stdout fails, and is not cancelled", async () => {
    const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
    const { status, stderr } = await bot(["run", "sudoku", "--target", "practice", "--json"], { stdio });
    expect([status, stderr.includes("ENOSPC"), stderr.includes("Cancelled")]).toEqual([1, true, false]);
  });
});

describe("bot serve", () => {
  async function withServer(use) {
    const server = await serveEndpoint({ queue: 0, deadlineMs: 170_000 });
    const post = (route, body, signal) => fetch(`${server.url}v1/${route}`, { method: "POST", body, signal });
    await use(post, new URL(server.url)).finally(() => server.close());
  }

  test("answers 400 to a timeout that is no time", () =>
    withServer(async (post) => {
      for (const timeout of ["-1", "abc", "0"])
        expect((await post(`sudoku/solve?timeout=${timeout}`, PUZZLE)).status).toBe(400);
    }));

  test("stalled uploads keep no one out", () =>
    withServer(async (post, { host, hostname, port }) => {
      const stalled = Array.from({ length: 9 }, () => connect(port, hostname).on("error", () => undefined));
      const head = `POST /v1/sudoku/solve HTTP/1.1\r\nHost: ${host}\r\nContent-Length: 81\r\n\r\n53`;
      await Promise.all(stalled.map((socket) => new Promise((sent) => socket.write(head, sent))));
      const { status } = await post("sudoku/solve", PUZZLE);
      for (const socket of stalled) socket.destroy();
      expect(status).toBe(200);
    }));

  test("stops working for a client that has left", () =>
    withServer(async (post) => {
      const leave = new AbortController();
      const isAnswered = async (status) => (await post("sudoku/solve", PUZZLE)).status === status;
      const long = async () => {
        while ((await post("nonogram/solve", TANGLED, leave.signal)).status === 429);
      };
      for (let thread = 0; thread < Math.min(8, availableParallelism()); thread++) long().catch(() => undefined);
      await until("the long tasks to hold every place", () => isAnswered(429));
      leave.abort();
      expect(await until("the place to be free", () => isAnswered(200))).toBe(true);
    }));
});
