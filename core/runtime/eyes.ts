import type { Eyes } from "../screen/locator.ts";
import { type DigitClassifier, digitClassifier } from "../vision/digits/classifier.ts";
import { OpenCvMatcher } from "../vision/templates/opencv-matcher.ts";
import { TesseractOcr } from "../vision/text/tesseract.ts";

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
