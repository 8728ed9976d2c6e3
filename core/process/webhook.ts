import { messageOf } from "../base/errors.ts";
import type { Job } from "../run/job.ts";

const ANSWER_MS = 10_000;
/** Discord takes no more. */
const LONGEST_TEXT = 1900;

/** Reports a failure to a profile's webhook. Gives the reason if it could not. */
export async function reportFailure(
  webhook: string,
  { profile, target }: Job,
  code: string,
  message: string,
): Promise<string | undefined> {
  // Slack shows `text`, and Discord `content`.
  const text = `${profile} failed on ${target}: ${message}`.slice(0, LONGEST_TEXT);
  try {
    const { ok, status } = await fetch(webhook, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ type: "failure", profile, target, code, message, text, content: text }),
      redirect: "error",
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    return ok ? undefined : `it answered ${status}`;
  } catch (error) {
    return messageOf((error as Error).cause ?? error);
  }
}
