import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { RequestHandler } from "express";
import { HttpError } from "./errors.ts";
import { queryOf } from "./messages.ts";

const SAFE_HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "content-security-policy":
    "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
  "referrer-policy": "same-origin",
};

export function newToken(): string {
  return randomBytes(18).toString("base64url");
}

export function requireToken(token: string): RequestHandler {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return (request, _, next) => {
    const given = queryOf(request).get("token") ?? request.headers.authorization?.replace(/^Bearer ?/i, "") ?? "";
    if (timingSafeEqual(digest(given), digest(token))) return next();
    throw new HttpError(
      401,
      "bad-token",
      'The token is missing or wrong. Open the address that the server printed, or send "Authorization: Bearer <token>".',
    );
  };
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(host);
}

/** Keeps other sites out: by a page that posts here, by a name of theirs that resolves here, or by a frame. */
export function refuseStrangers(loopbackOnly: boolean): RequestHandler {
  return ({ headers }, response, next) => {
    response.set(SAFE_HEADERS);
    if (loopbackOnly && !isLoopback((headers.host ?? "").replace(/:\d+$/, "")))
      throw new HttpError(403, "bad-host", "Open this server as 127.0.0.1 or localhost.");
    if (headers.origin && headers.origin.replace(/^https?:\/\//, "") !== headers.host)
      throw new HttpError(403, "bad-origin", "Other sites may not call this server.");
    next();
  };
}
