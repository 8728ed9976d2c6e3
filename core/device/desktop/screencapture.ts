import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { BotError, firstLineOf } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import { loadImage } from "../../vision/image-file.ts";

const ANSWER_WITHIN_MS = 10_000;

/** By macOS's own program, with no sound. It writes only to a file. */
export async function grabWithScreencapture(
  { x, y, width, height }: Rect,
  program = "/usr/sbin/screencapture",
): Promise<Frame> {
  const folder = await mkdtemp(join(tmpdir(), "tapwright-"));
  const file = join(folder, "frame.png");
  try {
    await promisify(execFile)(program, ["-x", "-t", "png", `-R${x},${y},${width},${height}`, file], {
      timeout: ANSWER_WITHIN_MS,
    });
    return await loadImage(file);
  } catch (error) {
    throw new BotError(
      "capture-failed",
      `macOS gave no screenshot (${firstLineOf(error)}). Unlock the screen, and check this terminal's Screen Recording permission.`,
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
