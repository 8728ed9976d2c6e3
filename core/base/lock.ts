import { createHash } from "node:crypto";
import { closeSync, constants, openSync, readFileSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BotError, codeOf } from "./errors.ts";
import type { Emit } from "./events.ts";
import { withNativeCode } from "./native.ts";

const POLL_MS = 15;
/** Windows lets no one read a locked byte, so the lock lies past the holder's process id. */
const LOCKED_BYTE = 64;

/**
 * Takes a mouse, a device or a store for this run alone, across processes, and gives the way to release it. The system
 * holds the lock, and releases it however the process ends.
 */
export async function lock(resource: string): Promise<() => void> {
  const { tryLock } = await withNativeCode("Locking a device or a store", "Install Tapwright again.", async () =>
    createRequire(import.meta.url)("fs-native-extensions"),
  );
  const name = createHash("sha1").update(`${process.getuid?.()} ${resource}`).digest("hex").slice(0, 16);
  const file = join(tmpdir(), `tapwright-${name}.lock`);
  let descriptor: number | undefined = openSync(
    file,
    constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW,
    0o600,
  );
  const release = (): void => {
    if (descriptor !== undefined) closeSync(descriptor);
    descriptor = undefined;
  };
  if (tryLock(descriptor, LOCKED_BYTE, 1)) {
    writeSync(descriptor, String(process.pid).padEnd(LOCKED_BYTE / 2), 0);
    return release;
  }
  release();
  const holder = readFileSync(file, "utf8").trim();
  throw new BotError(
    "target-busy",
    `Another run (process ${holder}) is using ${resource}. Stop it, or choose another target.`,
  );
}

/** The same, but it waits until the resource is free. */
export async function waitForLock(resource: string, signal?: AbortSignal): Promise<() => void> {
  for (; ; await sleep(POLL_MS, undefined, { signal })) {
    try {
      return await lock(resource);
    } catch (error) {
      if (codeOf(error) !== "target-busy") throw error;
    }
  }
}

/** The same, and it says so if it has to wait. `what` is the resource, in a person's words. */
export async function queueForLock(
  resource: string,
  what: string,
  { signal, emit }: { signal: AbortSignal; emit: Emit },
): Promise<() => void> {
  try {
    return await lock(resource);
  } catch (error) {
    if (codeOf(error) !== "target-busy") throw error;
  }
  emit({ type: "paused", reason: `Another run is using ${what}. This one goes on when that has ended.` });
  const release = await waitForLock(resource, signal);
  emit({ type: "resumed" });
  return release;
}

export async function isLocked(resource: string): Promise<boolean> {
  const release = await lock(resource).catch(() => undefined);
  release?.();
  return release === undefined;
}
