import { UsageError } from "../base/errors.ts";
import { adbTarget } from "../device/adb/target.ts";
import { browserTarget } from "../device/browser/target.ts";
import { windowTarget } from "../device/desktop/target.ts";
import { practiceTarget } from "../device/practice/target.ts";
import { isTargetKind, type TargetKind } from "../device/target.ts";
import { replayTarget } from "./trace/replay.ts";

/** Each loads its own code, native or heavy, only when it is opened. */
export const BUILT_IN_TARGETS: readonly TargetKind[] = [
  windowTarget,
  adbTarget,
  browserTarget,
  practiceTarget,
  replayTarget,
];

/** A user's kind of target, from a file or package that is looked for from `folder`. */
export async function loadTargetKind(module: string, folder: string): Promise<TargetKind> {
  const { importUserCode } = await import("./plugin/user-code.ts");
  const kind = await importUserCode(module, folder);
  if (isTargetKind(kind)) return kind;
  throw new UsageError(`${module} is not a target. It must end with: export default defineTarget({ name, open }).`);
}
