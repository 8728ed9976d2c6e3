import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { tellWebhook } from "#core/process/webhook";
import { folderWith } from "../support/machine.js";

const JOB = { profile: "day.yaml", target: "browser:https://me:pw@game.example/play?token=abc" };
const FAILED = [
  { type: "chore", name: "gifts", status: "done" },
  {
    type: "error",
    chore: "shop",
    code: "timeout",
    message: "No <Buy>.",
    frameFile: folderWith({ "a.png": "pixels" })("a.png"),
  },
  { type: "chore", name: "shop", status: "failed" },
];
const SUMMARY =
  "day.yaml on browser:https://game.example/play: 1 of 2 chores done.\ngifts: done\nshop: failed. No <Buy>.";

/** The request that a local server is sent, if any. */
async function sent(format, events, path = "/hook", login = "") {
  let request;
  const server = createServer(async (message, response) => {
    const { method, headers, url } = message;
    request = new Request(`http://localhost${url}`, { method, headers, body: Buffer.concat(await message.toArray()) });
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const why = await tellWebhook(
    { url: `http://${login}127.0.0.1:${server.address().port}${path}`, format },
    JOB,
    events,
  );
  server.close();
  expect(why).toBeUndefined();
  return request;
}

test("plain JSON sums up a routine, without the target's login or query", async () => {
  expect(await (await sent(undefined, FAILED)).json()).toMatchObject({
    type: "failure",
    target: "browser:https://game.example/play",
    code: "timeout",
    text: SUMMARY,
  });
});

test("Slack gets text alone, with its markup escaped", async () => {
  expect(await (await sent("slack", FAILED)).json()).toEqual({ text: SUMMARY.replace("<Buy>", "&lt;Buy&gt;") });
});

test("Discord gets the picture, and calls nobody", async () => {
  const form = await (await sent("discord", FAILED)).formData();
  expect(JSON.parse(form.get("payload_json"))).toEqual({ content: SUMMARY, allowed_mentions: { parse: [] } });
  expect(await form.get("files[0]").text()).toBe("pixels");
});

test("Telegram gets a photo of a failure, and a message otherwise", async () => {
  const path = "/bot1:a/sendMessage?chat_id=42";
  const failure = await sent("telegram", FAILED, path);
  expect(new URL(failure.url).pathname).toBe("/bot1:a/sendPhoto");
  expect(Object.fromEntries(await failure.formData())).toMatchObject({
    chat_id: "42",
    caption: SUMMARY.replaceAll("\n", "\r\n"),
  });
  expect(await (await sent("telegram", FAILED.slice(0, 1), path)).json()).toMatchObject({
    chat_id: "42",
    text: /1 of 1/,
  });
});

test("ntfy gets the picture as the body, and the address's login as a header", async () => {
  const request = await sent("ntfy", FAILED, "/topic", "me:secret@");
  expect(new URL(request.url).searchParams.get("message")).toBe(SUMMARY);
  expect(request.headers.get("authorization")).toBe(`Basic ${btoa("me:secret")}`);
  expect(await request.text()).toBe("pixels");
});

test("nothing is sent when nothing was due", async () => {
  expect(await sent(undefined, [])).toBeUndefined();
});
