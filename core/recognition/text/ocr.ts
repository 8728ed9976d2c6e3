import type { Frame } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import type { Rgb } from "../../vision/colour.ts";
import type { Wording } from "../../vision/text/wording.ts";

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
  /** It is in a script that the reader lacks, or too unclear, so `text` is noise. */
  unread?: boolean;
  /** Other spellings, each with one letter of a word that the reader was unsure of. */
  spellings?: string[];
}

/** Lets the service save time by reading less. It may ignore them, and a wrapper should pass them on. */
export interface ReadHints {
  /** Only lines that could say this are wanted. */
  wording?: Wording;
  /** Only the lines centred here are wanted, as a reading of the whole screen gives them. */
  near?: Rect;
  /** Whether the lines so far will do. With this, a screen of flat colours gets only a quick reading. */
  isEnough?(lines: TextLine[]): boolean;
}

/** The service that reads words. */
export interface Ocr {
  /** Every line of text in the frame, or centred in `region`, from top to bottom. */
  read(frame: Frame, region?: Rect, hints?: ReadHints): Promise<TextLine[]>;
  /** Begins to load what a first reading would wait for. */
  prepare?(): void;
  close?(): Promise<void>;
}
