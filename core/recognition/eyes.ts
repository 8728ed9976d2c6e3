import { type DigitClassifier, digitClassifier } from "./digits/classifier.ts";
import type { TemplateMatcher } from "./templates/matcher.ts";
import { OpenCvMatcher } from "./templates/opencv-matcher.ts";
import { type Language, languagesFor } from "./text/languages.ts";
import type { Ocr } from "./text/ocr.ts";
import { StandardOcr } from "./text/standard-ocr.ts";

/** The services that read a frame. */
export interface Eyes {
  readonly ocr: Ocr;
  readonly digits: DigitClassifier;
  readonly matcher: TemplateMatcher;
}

/** The standard vision services. Each loads its heavy parts on first use. Close `ocr` when done. */
export function standardEyes(modelFile?: string, { language }: { language?: string | readonly string[] } = {}): Eyes {
  return eyesReading(languagesFor(language), modelFile);
}

export function eyesReading(languages: readonly Language[], modelFile?: string): Eyes {
  let digits: DigitClassifier | undefined = modelFile ? digitClassifier(modelFile) : undefined;
  return {
    ocr: new StandardOcr(languages),
    matcher: new OpenCvMatcher(),
    digits: {
      classify(ink, box) {
        digits ??= digitClassifier();
        return digits.classify(ink, box);
      },
    },
  };
}
