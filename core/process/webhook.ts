// Tells a webhook how a run went, in the form that its service takes.
import { openAsBlob } from "node:fs";
import { messageOf } from "../base/errors.ts";
import type { BotEvent } from "../base/events.ts";
import type { ProfileData, WebhookFormat } from "../profile/schema.ts";
import { secretNamed } from "../profile/step-builder.ts";
import { SECRET } from "../profile/variables.ts";
import type { Job } from "../run/job.ts";

const ANSWER_MS = 10_000;
/** The most characters that each takes: Discord's content, and a Telegram photo's caption. */
const LONGEST = { text: 1900, caption: 1000 };

const HOSTS: [RegExp, WebhookFormat][] = [
  [/(^|\.)discord(app)?\.com$/, "discord"],
  // Google Chat takes Slack's form, and refuses any other field.
  [/^(hooks\.slack\.com|chat\.googleapis\.com)$/, "slack"],
  [/^api\.telegram\.org$/, "telegram"],
  [/(^|\.)ntfy\./, "ntfy"],
];

interface Notice {
  text: string;
  /** For the plain JSON form. */
  fields: object;
  picture?: Blob;
}

const URL_PARTS = /(\w+:\/\/)(?:[^\s/]*@)?([^\s?#]*)(?:[?#][^\s"]*)?/g;

/** An address may hold a login or a token. This cuts them from every text in some plain data. */
export function withoutUrlSecrets<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data), (_, value) =>
    typeof value === "string" ? value.replace(URL_PARTS, "$1$2") : value,
  );
}

/** Undefined if there is nothing to tell: a lone job that worked, or a routine with nothing due. */
async function noticeOf(job: Job, events: readonly BotEvent[]): Promise<Notice | undefined> {
  const errors = events.filter((event) => event.type === "error").filter(({ isOld }) => !isOld);
  const ended = events.filter((event) => event.type === "chore").filter(({ status }) => status !== "started");
  if (!errors.length && !ended.length) return undefined;
  const [profile, target] = [job.profile, withoutUrlSecrets(job.target)];
  const chores = ended.map(({ name, status }) => {
    const message = errors.find(({ chore }) => chore === name)?.message;
    return { name, outcome: status, message: message && withoutUrlSecrets(message) };
  });
  const done = chores.filter(({ outcome }) => outcome === "done").length;
  const others = errors.filter(({ chore }) => !chore).map(({ message }) => withoutUrlSecrets(message));
  const lines = [
    ...(chores.length ? [`${profile} on ${target}: ${done} of ${chores.length} chores done.`] : []),
    ...chores.map(({ name, outcome, message }) => `${name}: ${outcome}${message ? `. ${message}` : ""}`),
    ...others.map((message) => `${profile} failed on ${target}: ${message}`),
  ];
  const [first] = errors;
  const failure = first && { code: first.code, message: withoutUrlSecrets(first.message) };
  const file = errors.find(({ frameFile }) => frameFile)?.frameFile;
  return {
    text: lines.join("\n").slice(0, LONGEST.text),
    fields: { type: first ? "failure" : "success", profile, target, ...failure, ...(chores.length && { chores }) },
    picture: file ? await openAsBlob(file, { type: "image/png" }).catch(() => undefined) : undefined,
  };
}

const asJson = (body: object): RequestInit => ({
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});

function asForm(fields: Record<string, string>, name: string, picture: Blob): RequestInit {
  const body = new FormData();
  for (const [key, value] of Object.entries(fields)) body.set(key, value);
  body.set(name, picture, "failure.png");
  return { body };
}

/** Each may change the address. */
const REQUESTS: Record<WebhookFormat, (notice: Notice, url: URL) => RequestInit> = {
  json: ({ fields, text }) => asJson({ ...fields, text, content: text }),
  slack: ({ text }) => asJson({ text: text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;") }),
  discord({ text, picture }) {
    // A game's words may not call everyone.
    const payload = { content: text, allowed_mentions: { parse: [] } };
    return picture ? asForm({ payload_json: JSON.stringify(payload) }, "files[0]", picture) : asJson(payload);
  },
  telegram({ text, picture }, url) {
    const chat = url.searchParams.get("chat_id") ?? "";
    url.pathname = url.pathname.replace(/\/(send\w+)?$|$/, picture ? "/sendPhoto" : "/sendMessage");
    if (!picture) return asJson({ chat_id: chat, text });
    return asForm({ chat_id: chat, caption: text.slice(0, LONGEST.caption) }, "photo", picture);
  },
  ntfy({ text, picture }, url) {
    if (!picture) return { body: text };
    url.searchParams.set("filename", "failure.png");
    url.searchParams.set("message", text);
    return { method: "PUT", body: picture };
  },
};

/** The webhook with its secrets filled in. It throws if one is not set. */
export function addressOf(webhook: NonNullable<ProfileData["webhook"]>): { url: string; format?: WebhookFormat } {
  const { url, format } = typeof webhook === "string" ? { url: webhook, format: undefined } : webhook;
  return { url: url.replace(SECRET, (_, name) => secretNamed(name)), format };
}

/** Sends one message for a job's events, if they have anything to tell. Gives the reason if it could not. */
export async function tellWebhook(
  webhook: NonNullable<ProfileData["webhook"]>,
  job: Job,
  events: readonly BotEvent[],
): Promise<string | undefined> {
  const notice = await noticeOf(job, events);
  const { url: address, format } = addressOf(webhook);
  if (!notice) return undefined;
  if (!URL.canParse(address)) return "its address is not one";
  try {
    const url = new URL(address);
    const request = REQUESTS[format ?? HOSTS.find(([host]) => host.test(url.hostname))?.[1] ?? "json"](notice, url);
    const headers = new Headers(request.headers);
    const login = decodeURIComponent(`${url.username}:${url.password}`);
    if (login !== ":") headers.set("authorization", `Basic ${Buffer.from(login).toString("base64")}`);
    Object.assign(url, { username: "", password: "" });
    const limits = { redirect: "error", signal: AbortSignal.timeout(ANSWER_MS) } as const;
    const { ok, status } = await fetch(url, { method: "POST", ...request, headers, ...limits });
    return ok ? undefined : `it answered ${status}`;
  } catch (error) {
    return messageOf((error as Error).cause ?? error);
  }
}
