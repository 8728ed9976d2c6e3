import { BotError, firstLineOf } from "../base/errors.ts";

/** Runs a call over a connection. A failure that has no name of its own means that the target has gone. */
export async function unlessLost<T>(
  signal: AbortSignal,
  work: () => Promise<T>,
  messageFor: (cause: string) => string,
): Promise<T> {
  try {
    signal.throwIfAborted();
    return await work();
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof BotError ? error : new BotError("target-lost", messageFor(firstLineOf(error)));
  }
}
