import { type DigitClassifier, digitClassifier } from "./digits/classifier.ts";
import type { TemplateMatcher } from "./templates/matcher.ts";
import { OpenCvMatcher } from "./templates/opencv-matcher.ts";
import type { Ocr } from "./text/ocr.ts";
import { TesseractOcr } from "./text/tesseract.ts";

/** The services that read a frame. */
export interface Eyes {
  readonly ocr: Ocr;
  readonly digits: DigitClassifier;
  readonly matcher: TemplateMatcher;
}

/** The standard vision services. Each loads its heavy parts on first use. Close `ocr` when done. */
export function standardEyes(modelFile?: string): Eyes {
  let digits: DigitClassifier | undefined = modelFile ? digitClassifier(modelFile) : undefined;
  return {
    ocr: new TesseractOcr(),
    matcher: new OpenCvMatcher(),
    digits: {
      classify(ink, box) {
        digits ??= digitClassifier();
        return digits.classify(ink, box);
      },
    },
  };
}
