import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Rect } from "../../base/geometry.ts";
import { loadImage } from "../../vision/image-file.ts";
import type { Locator } from "../locator.ts";
import type { Evidence } from "./format.ts";

type Target = Locator<{ box: Rect }>;

const withEvidence = new WeakSet<Locator>();

/** Whether the recorder saw this thing, so that it is known to be somewhere on its screen. */
export function isRecorded(target: Locator): boolean {
  return withEvidence.has(target);
}

/** The same, but the evidence is used only if `isCurrent` says that it is still about `plain`. */
export function recordedIf(plain: Target, file: string, isCurrent: (evidence: Evidence) => boolean): Target {
  if (!existsSync(file)) return plain;
  async function load(): Promise<Target> {
    const [{ readEvidence, screenFileOf }, { recognised }] = await Promise.all([
      import("./format.ts"),
      import("./recognition.ts"),
    ]);
    const evidence = await readEvidence(file);
    if (!isCurrent(evidence) || !existsSync(screenFileOf(file))) return plain;
    return recognised(plain.description, evidence, await loadImage(screenFileOf(file)));
  }
  let loading: Promise<Target> | undefined;
  const target: Target = {
    description: plain.description,
    async find(frame, eyes) {
      loading ??= load();
      return (await loading).find(frame, eyes);
    },
  };
  withEvidence.add(target);
  return target;
}

/** A locator with the evidence that the recorder kept of it. Where that file is missing, it is the locator alone. */
export function recorded(plain: Target, evidence: string | URL): Target {
  return recordedIf(plain, evidence instanceof URL ? fileURLToPath(evidence) : evidence, () => true);
}
