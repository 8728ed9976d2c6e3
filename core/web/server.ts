import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import express, { type ErrorRequestHandler, type RequestHandler } from "express";
import { BotError, codeOf, messageOf } from "../base/errors.ts";
import { HttpError } from "./errors.ts";
import { isLoopback, refuseStrangers } from "./guards.ts";
import { sendJson } from "./messages.ts";

export interface LocalServer {
  url: string;
  close(): Promise<void>;
}

function statusOf(error: unknown): number {
  if (error instanceof HttpError) return error.status;
  // The router throws a URIError for a path that it cannot decode.
  return error instanceof BotError || error instanceof URIError ? 400 : 500;
}

const notFound: RequestHandler = ({ method, url }) => {
  throw new HttpError(404, "not-found", `There is nothing at ${method} ${url}.`);
};

const answerError: ErrorRequestHandler = (error, request, response, _next) => {
  request.resume();
  if (response.headersSent) response.end();
  else sendJson(response.status(statusOf(error)), { error: { code: codeOf(error), message: messageOf(error) } });
};

/** The one server, on which each page and endpoint mounts its routes. Port 0 takes any free one. */
export async function listen(routes: RequestHandler, port = 0, host = "127.0.0.1"): Promise<LocalServer> {
  const app = express().disable("x-powered-by").disable("etag");
  app.use(refuseStrangers(isLoopback(host)), routes, notFound, answerError);
  const server = createServer(app);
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
