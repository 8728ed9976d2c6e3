import { createHash } from "node:crypto";
import { linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BotError, codeOf } from "../base/errors.ts";

const TURN_POLL_MS = 15;

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function holderOf(file: string): number | undefined {
  try {
    return Number(readFileSync(file, "utf8"));
  } catch (error) {
    return codeOf(error) === "ENOENT" ? undefined : 0;
  }
}

/** Takes a mouse or a device for this run alone, across processes. Returns the way to give it back. */
export function claim(resource: string): () => void {
  const file = join(tmpdir(), `tapwright-${createHash("sha1").update(resource).digest("hex").slice(0, 16)}.lock`);
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, String(process.pid));
  try {
    for (;;) {
      try {
        // A link appears whole or not at all, so a rival never reads an empty lock.
        linkSync(draft, file);
        return () => rmSync(file, { force: true });
      } catch (error) {
        if (codeOf(error) !== "EEXIST") throw error;
        const holder = holderOf(file);
        // Its holder has just let go, and another may already have taken it.
        if (holder === undefined) continue;
        if (isRunning(holder))
          throw new BotError(
            "target-busy",
            `Another run (process ${holder}) is using ${resource}. Stop it, or choose another target.`,
          );
        if (holderOf(file) === holder) rmSync(file, { force: true });
      }
    }
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The same, waiting for its turn. */
export async function claimInTurn(resource: string, signal?: AbortSignal): Promise<() => void> {
  for (; ; await sleep(TURN_POLL_MS, undefined, { signal })) {
    try {
      return claim(resource);
    } catch (error) {
      if (codeOf(error) !== "target-busy") throw error;
    }
  }
}
