import { BotError } from "../../base/errors.ts";

/** A failure that already says which step it belongs to. */
export class StepFailure extends BotError {
  constructor(step: string | undefined, code: string, message: string) {
    super(code, step ? `${step} failed. ${message}` : message);
  }
}
