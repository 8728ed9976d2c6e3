import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import { hasChanged } from "../vision/changes.ts";
import { isMiss, type Locator, miss } from "./locator.ts";
import type { Seeing, WaitOptions } from "./run-context.ts";

/** What must hold still, and for how long. */
export interface StillOptions extends WaitOptions {
  /** In pixels. Default: the whole screen. */
  region?: Rect;
  /** Default 150. */
  stillMs?: number;
}

/** The first frame on which the region has held still. Undefined if it does not in time. */
export async function stillFrame(
  { clock, screen }: Seeing,
  { region, stillMs = 150, timeoutMs }: StillOptions = {},
): Promise<Frame | undefined> {
  let rest: { frame: Frame; since: number } | undefined;
  const still: Locator = {
    description: "the screen to hold still",
    async find(frame) {
      if (!rest || hasChanged(rest.frame, frame, "slight", region)) rest = { frame, since: clock.now() };
      else if (clock.now() - rest.since >= stillMs) return {};
      return miss("it keeps changing");
    },
  };
  const found = await screen.poll(still, { timeoutMs, from: await screen.capture("recent") });
  return isMiss(found) ? undefined : found.frame;
}
