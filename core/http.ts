import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { BotError, codeOf, messageOf } from "./errors.ts";

export class HttpError extends BotError {
  constructor(
    readonly status: number,
    code: string,
    message: string,
  ) {
    super(code, message);
  }
}

export interface LocalServer {
  url: string;
  close(): Promise<void>;
}

export type Handler = (request: IncomingMessage, response: ServerResponse, url: URL) => Promise<void> | void;

const TYPES: Record<string, string> = {
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  css: "text/css",
  json: "application/json",
  ndjson: "application/x-ndjson",
  bin: "application/octet-stream",
  woff2: "font/woff2",
};
const POLICY =
  "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

/** `type` is a file extension. */
export function send(response: ServerResponse, type: string, body: string | Uint8Array, status = 200): void {
  response.writeHead(status, {
    "content-type": TYPES[type],
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "content-security-policy": POLICY,
    "referrer-policy": "same-origin",
  });
  response.end(body);
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  send(response, "json", JSON.stringify(value), status);
}

/** Opens a stream of server-sent events, and returns the way to send one. */
export function openEventStream(response: ServerResponse): (json: string) => void {
  response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
  response.flushHeaders();
  return (json) => void response.write(`data: ${json}\n\n`);
}

export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const tooLarge = new HttpError(
    413,
    "too-large",
    `The request is past the limit of ${maxBytes / 2 ** 20} MB. Send something smaller.`,
  );
  if (Number(request.headers["content-length"]) > maxBytes) throw tooLarge;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function newToken(): string {
  return randomBytes(18).toString("base64url");
}

export function requireToken(request: IncomingMessage, url: URL, token: string): void {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const given = url.searchParams.get("token") ?? request.headers.authorization?.replace(/^Bearer ?/i, "") ?? "";
  if (!timingSafeEqual(digest(given), digest(token)))
    throw new HttpError(
      401,
      "bad-token",
      'The token is missing or wrong. Open the address that the server printed, or send "Authorization: Bearer <token>".',
    );
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(host);
}

/** Keeps other sites out: by a page that posts here, or by a name of theirs that resolves here. */
function refuseStrangers({ headers }: IncomingMessage, loopbackOnly: boolean): void {
  if (loopbackOnly && !isLoopback((headers.host ?? "").replace(/:\d+$/, "")))
    throw new HttpError(403, "bad-host", "Open this server as 127.0.0.1 or localhost.");
  if (headers.origin && headers.origin.replace(/^https?:\/\//, "") !== headers.host)
    throw new HttpError(403, "bad-origin", "Other sites may not call this server.");
}

/** Port 0 takes any free one. */
export async function listen(handler: Handler, port = 0, host = "127.0.0.1"): Promise<LocalServer> {
  const server = createServer(async (request, response) => {
    try {
      refuseStrangers(request, isLoopback(host));
      await handler(request, response, new URL(request.url ?? "/", "http://localhost"));
      if (!response.headersSent)
        throw new HttpError(404, "not-found", `There is nothing at ${request.method} ${request.url}.`);
    } catch (error) {
      request.resume();
      if (response.headersSent) response.end();
      else
        sendJson(
          response,
          { error: { code: codeOf(error), message: messageOf(error) } },
          error instanceof HttpError ? error.status : error instanceof BotError ? 400 : 500,
        );
    }
  });
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new BotError(
      "cannot-listen",
      `Cannot listen on ${host}:${port} (${codeOf(error)}). Choose another with --port.`,
    );
  }
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
