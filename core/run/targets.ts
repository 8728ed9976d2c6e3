import { messageOf } from "../base/errors.ts";
import { adbTarget } from "../device/adb/target.ts";
import { browserTarget, tabTarget } from "../device/browser/target.ts";
import { windowTarget } from "../device/desktop/target.ts";
import { practiceTarget } from "../device/practice/target.ts";
import { parseTarget, type Target, type TargetKind } from "../device/target.ts";
import { vncTarget } from "../device/vnc/target.ts";
import type { Profile } from "../profile/load.ts";
import { replayTarget } from "../trace/replay.ts";

/** Each loads its own code, native or heavy, only when it is opened. */
export const BUILT_IN_TARGETS: readonly TargetKind[] = [
  windowTarget,
  adbTarget,
  browserTarget,
  tabTarget,
  vncTarget,
  practiceTarget,
  replayTarget,
];

/** A target as it is written, of a built-in kind or one of `ownKinds`. */
export function targetNamed(text: string, ownKinds: readonly TargetKind[] = []): Target {
  return parseTarget(text, [...BUILT_IN_TARGETS, ...ownKinds]);
}

/** Throws, with the line, if a profile names a target that cannot be. */
export function checkTargets({ targets, targetKinds, source }: Profile): void {
  try {
    for (const target of targets) targetNamed(target, targetKinds);
  } catch (error) {
    throw source.problem(["target"], messageOf(error));
  }
}
