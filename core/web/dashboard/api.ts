import { type Request, type RequestHandler, Router } from "express";
import { z } from "zod";
import { BotError } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { queryOf, readBody, sendJson } from "../messages.ts";

type Answer = (request: Request, query: URLSearchParams) => unknown;

/** Sends what `answer` gives: a buffer as it is, and anything else as JSON. */
function answering(answer: Answer): RequestHandler {
  return async (request, response) => {
    const result = await answer(request, queryOf(request));
    if (result instanceof Buffer) response.send(result);
    else sendJson(response, result ?? null);
  };
}

/** The dashboard's routes under /api. */
export class Api {
  readonly router: Router = Router();

  get(path: string, answer: Answer): void {
    this.router.get(path, answering(answer));
  }

  post(path: string, answer: Answer): void {
    this.router.post(path, answering(answer));
  }
}

export async function bodyAs<Shape extends z.ZodRawShape>(
  request: Request,
  shape: Shape,
): Promise<z.output<z.ZodObject<Shape>>> {
  const { data, error } = z.object(shape).safeParse(JSON.parse(String(await readBody(request, 2 ** 20)) || "{}"));
  if (error) throw new BotError("usage", z.prettifyError(error));
  return data;
}

/** Raw pixels after the width, height and number: over loopback, that is cheaper than any encoding. */
export function packed({ id, frame }: { id: number; frame: Frame }): Buffer {
  return Buffer.concat([new Uint8Array(Uint32Array.of(frame.width, frame.height, id).buffer), frame.data]);
}
