import { readFile } from "node:fs/promises";
import type { Request, RequestHandler, Response } from "express";
import { MEGABYTE, packagePath } from "../base/files.ts";
import { HttpError } from "./errors.ts";

/** Answers with a file of this package, whose name gives its type. */
export function packageFile(path: string): RequestHandler {
  return async (_, response) => {
    response.type(path.slice(path.lastIndexOf("."))).send(await readFile(packagePath(path)));
  };
}

export function queryOf(request: Request): URLSearchParams {
  return new URL(request.originalUrl, "http://localhost").searchParams;
}

/** Opens a stream of server-sent events, and returns the way to send one. */
export function openEventStream(response: Response): (json: string) => void {
  response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
  response.flushHeaders();
  return (json) => void response.write(`data: ${json}\n\n`);
}

export async function readBody(request: Request, maxBytes: number): Promise<Buffer> {
  const tooLarge = new HttpError(
    413,
    "too-large",
    `The request is past the limit of ${maxBytes / MEGABYTE} MB. Send something smaller.`,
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

/** With the type just as it is given, where the router would add a character set that a client may not expect. */
export function sendAs(response: Response, type: string, body: string): void {
  response.setHeader("content-type", type).end(body);
}

export function sendJson(response: Response, value: unknown): void {
  sendAs(response, "application/json", JSON.stringify(value));
}
