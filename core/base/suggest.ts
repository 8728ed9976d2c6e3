import { distance } from "fastest-levenshtein";

/** The end of a message about a name that is not one of `valid`. */
export function suggest(wrong: string, valid: readonly string[]): string {
  if (!valid.length) return "Nothing is allowed here; remove it.";
  const typed = wrong.slice(0, 100).toLowerCase();
  // Two swapped letters are as far as two wrong ones, so the letters in any order count too.
  const sorted = (word: string): string => [...word].sort().join("");
  const apart = (name: string): number =>
    distance(typed, name.toLowerCase()) + distance(sorted(typed), sorted(name.toLowerCase()));
  const nearest = valid.reduce((best, name) => (apart(name) < apart(best) ? name : best));
  const choices = `The choices are ${valid.join(", ")}.`;
  if (valid.length === 1) return `Did you mean "${nearest}"?`;
  // A guess that is far off would only mislead.
  return apart(nearest) <= Math.max(2, typed.length * 0.8) ? `Did you mean "${nearest}"? ${choices}` : choices;
}
