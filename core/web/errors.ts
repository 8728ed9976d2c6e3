import { BotError } from "../base/errors.ts";

export class HttpError extends BotError {
  constructor(
    readonly status: number,
    code: string,
    message: string,
  ) {
    super(code, message);
  }
}
