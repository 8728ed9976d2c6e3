import { readFileSync } from "node:fs";
import { BotError } from "../../base/errors.ts";
import { packagePath } from "../../base/files.ts";
import type { Rect } from "../../base/geometry.ts";
import type { Plane } from "../../vision/plane.ts";
import { glyphFeatures } from "./features.ts";
import { decodeNetwork, forward, type Network, NOT_A_DIGIT } from "./network.ts";

/** One thing that a glyph may be. */
export interface DigitCandidate {
  digit: number;
  probability: number;
}

/** The service that reads one printed digit. */
export interface DigitClassifier {
  /**
   * All ten digits, likeliest first, for the glyph in `box` (whole pixels) of a plane where paper is 0 and ink is
   * more. What the probabilities leave short of 1 is the chance that it is no digit.
   */
  classify(ink: Plane, box: Rect): DigitCandidate[];
}

export const SHIPPED_MODEL: string = packagePath("core/recognition/digits/model.bin");

function loadNetwork(file: string): Network {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch {
    throw new BotError("bad-model", `Cannot read the digit model ${file}. Check the path.`);
  }
  return decodeNetwork(bytes, file);
}

export function digitClassifier(modelFile: string = SHIPPED_MODEL): DigitClassifier {
  const network = loadNetwork(modelFile);
  const activity = new Float32Array(network.units);
  return {
    classify: (ink, box) =>
      forward(network, glyphFeatures(ink, box), activity)
        .slice(0, NOT_A_DIGIT)
        .map((probability, digit) => ({ digit, probability }))
        .sort((a, b) => b.probability - a.probability),
  };
}
