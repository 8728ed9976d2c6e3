import type { Frame } from "../frame.ts";
import type { Rect } from "../geometry.ts";

export interface MatchOptions {
  /** The least correlation that counts, from 0 to 1. Default 0.9. */
  threshold?: number;
  /** The size on screen over the template's size: a number, a range, or "any" (0.4 to 2.5). Default 1. */
  scale?: number | readonly [number, number] | "any";
  region?: Rect;
  /** Every match, not only one. */
  all?: boolean;
  /** The greatest mean RGB distance from the template's colours, or false to go by shape alone. Default 40. */
  colourTolerance?: number | false;
}

export interface TemplateMatch {
  box: Rect;
  score: number;
  scale: number;
  colourDistance: number;
}

export interface MatchResult {
  /** Best first. */
  matches: TemplateMatch[];
  /** The closest thing seen, which explains a miss. */
  best?: TemplateMatch;
}

export interface TemplateMatcher {
  /** The template's transparent pixels are ignored. */
  match(frame: Frame, template: Frame, options?: MatchOptions): Promise<MatchResult>;
}
