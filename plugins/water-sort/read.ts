import type { Frame, Report } from "tapwright";
import { required } from "tapwright/vision";
import { readLevel, type SeenLevel } from "./reader/read-level.ts";
import { levelReport } from "./reports.ts";

export function requireLevel(frame: Frame): SeenLevel {
  return required(
    readLevel(frame),
    "Take a screenshot with every tube at rest and uncovered, or write the level as a file.",
  );
}

export function readScreen(frame: Frame): Report {
  return levelReport(requireLevel(frame));
}
