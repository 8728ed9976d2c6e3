// The words that buttons and dialogs are known by.
import { says } from "../../vision/text/wording.ts";
import { anyOf } from "./harms.ts";

/** They agree to nothing, whatever was asked. */
export const REFUSALS = [
  "No thanks",
  "No, thank you",
  "Not now",
  "Not right now",
  "Not today",
  "Maybe later",
  "Later",
  "Remind me later",
  "Ask me later",
  "Not interested",
  "Reject all",
  "Do not consent",
  "Decline",
  "Don't allow",
  "Deny",
];
export const ACKNOWLEDGEMENTS = [
  "OK",
  "Okay",
  "Got it",
  "OK, got it",
  "Understood",
  "Alright",
  "Great",
  "Nice",
  "Cool",
  "Thanks",
];
export const CLOSINGS = ["Close", "Dismiss"];
export const SKIPS = ["Cancel", "Skip", "Skip tutorial", "Skip intro"];
export const AGREEMENTS = [...ACKNOWLEDGEMENTS, "Yes", "Confirm", "Continue", "Accept", "Allow", "Sure"];
/** Words that are a button even with no plate under them. */
export const CHOICES = [...REFUSALS, ...AGREEMENTS, ...CLOSINGS, ...SKIPS, "No", "Back", "Keep"];

/** OCR may lose a question mark. */
export function asks(line: string): boolean {
  return /\p{L} ?\?|\b(?:do|would) you\b|\bare you sure\b/iu.test(line);
}

export function isTutorial(lines: readonly string[]): boolean {
  return anyOf("tutorial", "how to play", "intro\\w*", "tips?", "welcome", "lesson", "tour").test(lines.join(" "));
}

export function isChoice(line: string): boolean {
  return says(line, CHOICES);
}
