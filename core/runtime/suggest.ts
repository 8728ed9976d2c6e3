import { closest } from "fastest-levenshtein";

/** The end of a message about a name that is not one of `valid`. */
export function suggest(wrong: string, valid: readonly string[]): string {
  if (!valid.length) return "Nothing is allowed here; remove it.";
  const nearest = `Did you mean "${closest(wrong.toLowerCase(), valid)}"?`;
  return valid.length > 1 ? `${nearest} The choices are ${valid.join(", ")}.` : nearest;
}
