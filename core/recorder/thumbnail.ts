import { join } from "node:path";
import { crop, type Frame } from "../base/frame.ts";
import { grown } from "../base/geometry.ts";
import type { LocatorData } from "../profile/locator-schema.ts";
import { evidenceFileOf, isAbout } from "../profile/locators.ts";
import type { StepData } from "../profile/step-schema.ts";
import { readEvidence, screenFileOf } from "../screen/evidence/format.ts";
import { loadImage } from "../vision/image-file.ts";

/** In pixels, round the thing. */
const MARGIN = 14;

/** What a step taps, as it was recorded. Undefined if that is not known. */
export async function thumbnailOf(step: StepData, folder: string): Promise<Frame | undefined> {
  const data: LocatorData = Object(step.tap ?? step.longPress ?? step.rightClick ?? step.drag?.from);
  const file = data.evidence && join(folder, evidenceFileOf(data.evidence));
  const evidence = file ? await readEvidence(file).catch(() => undefined) : undefined;
  if (file && evidence && isAbout(evidence, data))
    return crop(await loadImage(screenFileOf(file)), grown(evidence.target.box, MARGIN));
  return data.image ? loadImage(join(folder, data.image)) : undefined;
}
