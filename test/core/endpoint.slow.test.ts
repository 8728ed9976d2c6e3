import { writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serveEndpoint } from "#core/web/endpoint/routes";
import { withPage } from "../support/browser.js";
import { folderWith, has } from "../support/machine.js";
import { ANSWER, PUZZLE, printedSudoku } from "../support/sudoku.js";

let [server, photo] = [];
beforeAll(async () => {
  server = await serveEndpoint({});
  photo = await printedSudoku({ angle: 6 });
});
afterAll(() => server.close());

async function post(route, body, to = server, headers = {}) {
  const response = await fetch(`${to.url}v1/${route}`, { method: "POST", body, headers });
  return { status: response.status, ...(await response.json()) };
}

test("fifty clients at once lose no request", async () => {
  const answers = await Promise.all(Array.from({ length: 50 }, () => post("sudoku/read", photo)));
  expect(answers.map(({ status, givens }) => [status, givens])).toEqual(Array(50).fill([200, PUZZLE]));
});

test("every plugin solves, from a body or a form", async () => {
  const form = new FormData();
  form.append("photo", new Blob([photo]), "photo.jpg");
  expect(await post("sudoku/solve", form)).toMatchObject({ file: "photo.jpg", grid: ANSWER });
  expect(await post("nonogram/solve", '{"rows":[[1]],"columns":[[1]]}')).toMatchObject({ solutions: 1, grid: ["#"] });
  expect(await post("water-sort/solve?solver=astar", "capacity: 2\ntubes: [[a], [a]]")).toMatchObject({
    solvable: true,
    optimal: true,
  });
});

test("too large, not an image and an unknown plugin get 413, 415 and 404", async () => {
  const answers = [
    await post("sudoku/read", Buffer.alloc(26 * 2 ** 20)),
    await post("sudoku/read", "hello"),
    await post("chess/read", photo),
  ];
  expect(answers.map(({ status }) => status)).toEqual([413, 415, 404]);
});

test("a token is required, a full queue gets 429, and a stuck worker 504", async () => {
  const plugin = folderWith({
    "spin.js": 'export default { name: "spin", machines: {}, async *solve() { for (;;); } };',
  })("spin.js");
  const busy = await serveEndpoint({ token: "secret", plugins: [plugin], queue: 1, deadlineMs: 2500 });
  const statuses = await Promise.all([
    post("spin/solve", "x", busy),
    ...Array.from({ length: 12 }, () => post("spin/solve", "x", busy, { authorization: "Bearer secret" })),
  ]);
  await busy.close();
  expect(new Set(statuses.map(({ status }) => status))).toEqual(new Set([401, 429, 504]));
});

test("a plugin that yields nothing is named as the cause", async () => {
  const plugin = folderWith({ "mute.js": 'export default { name: "mute", machines: {}, async *solve() {} };' })(
    "mute.js",
  );
  const mute = await serveEndpoint({ plugins: [plugin] });
  const answer = await post("mute/solve", "x", mute).finally(() => mute.close());
  expect(answer.error.code).toBe("no-answer");
});

test.skipIf(!has.chromium)("a person gives the page a photo and sees it solved", () =>
  withPage(server.url, async (page, shoot) => {
    const file = folderWith()("my photo.jpg");
    writeFileSync(file, photo);
    await page.locator("option[value=sudoku]").waitFor({ state: "attached" });
    await page.locator("#file").setInputFiles(file);
    await page.locator("#picture").waitFor();
    expect((await page.locator("#text").textContent()).replace(/\D/g, "")).toBe(ANSWER);
    await shoot("endpoint");
  }),
);
