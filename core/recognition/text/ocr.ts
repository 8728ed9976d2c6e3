import type { Frame } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import type { Rgb } from "../../vision/colour.ts";

/** A line of text on screen, and how it is printed. */
export interface TextLine {
  text: string;
  box: Rect;
  /** From 0 to 1. */
  confidence: number;
  paper: Rgb;
  ink: Rgb;
  /** The button that it is written on. */
  plate?: Rect;
  /** It lies behind a sheet or pop-up that shades the screen. */
  dimmed: boolean;
}

/** The service that reads words. */
export interface Ocr {
  /** Every line of text in the frame, or centred in `region`, from top to bottom. */
  read(frame: Frame, region?: Rect): Promise<TextLine[]>;
  close?(): Promise<void>;
}
