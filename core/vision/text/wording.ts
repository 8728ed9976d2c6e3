import { distance } from "fastest-levenshtein";

/** A whole line, whatever its case and punctuation; any of several; or a pattern. */
export type Wording = string | RegExp | readonly string[];

/** One misread letter is forgiven in this many. */
const LETTERS_PER_SLIP = 9;

function letters(text: string): string {
  return text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]/gu, "");
}

function saysPhrase(line: string, phrase: string): boolean {
  const wanted = letters(phrase);
  if (!wanted) return line.trim() === phrase.trim();
  const seen = wanted.includes("#") ? letters(line.replaceAll("#", "")).replace(/\d+/g, "#") : letters(line);
  // A wrong or missing number is another label, not a slip.
  if (seen.replace(/[^\d#]/g, "") !== wanted.replace(/[^\d#]/g, "")) return false;
  return distance(seen, wanted) <= Math.floor(wanted.length / LETTERS_PER_SLIP);
}

/** Whether a line says the wording. In a phrase `#` stands for any number. "Continue" is not "Watch to continue". */
export function says(line: string, wording: Wording): boolean {
  if (wording instanceof RegExp) return line.search(wording) >= 0;
  return [wording].flat().some((phrase) => saysPhrase(line, phrase));
}
