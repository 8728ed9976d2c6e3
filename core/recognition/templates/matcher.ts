import type { Frame } from "../../base/frame.ts";
import type { Point, Rect } from "../../base/geometry.ts";

/** Where to look for a template, and how alike it must be. */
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

/** One place that looks like a template. */
export interface TemplateMatch {
  box: Rect;
  score: number;
  scale: number;
  colourDistance: number;
  /** A small part that differs strongly, which rules out a place that is otherwise alike. */
  differsAt?: Point;
}

/** What a search for a template saw. */
export interface MatchResult {
  /** Best first. */
  matches: TemplateMatch[];
  /** The closest thing seen, which explains a miss. */
  best?: TemplateMatch;
}

/** The service that finds a picture in a frame. */
export interface TemplateMatcher {
  /** The template's transparent pixels are ignored. */
  match(frame: Frame, template: Frame, options?: MatchOptions): Promise<MatchResult>;
}
