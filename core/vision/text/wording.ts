import { distance } from "fastest-levenshtein";

/** A whole line, whatever its case and punctuation; any of several; or a pattern. */
export type Wording = string | RegExp | readonly string[];

/** One misread letter is forgiven in this many. */
const LETTERS_PER_SLIP = 9;
/** A reading with at most this share of its letters wrong, or this many stray signs beside, is worth a closer look. */
const RESEMBLANCE = { wrongShare: 0.34, straySigns: 3, leastLetters: 4 };
const THOUSANDS_MARK = /(?<=\d)[,. '](?=\d{3}(?!\d))/g;
/** A number, or in a phrase a `#`, with whatever is joined to it, as in 2.5, 3/5 and 02:17. */
const NUMBER = /[\d#]+(?:[.,][\d#]+| ?[:/] ?[\d#]+)*/g;

interface Parts {
  /** With a `#` for each run of numbers that no letter parts. */
  letters: string;
  /** The text of each such run. */
  numbers: string[];
}

function partsOf(text: string): Parts {
  // The Japanese mark for a long vowel is read as a dash as often as not.
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}ー]/gu, "");
  const pieces = plain.split(/(\p{L}+)/u);
  const numbersIn = (piece: string): string[] => piece.replace(THOUSANDS_MARK, "").match(NUMBER) ?? [];
  const runs = pieces.map((piece) =>
    numbersIn(piece)
      .join(" ")
      .replace(/ ?([:/]) ?/g, "$1")
      .replaceAll(",", "."),
  );
  return {
    letters: pieces.map((piece, i) => (runs[i] ? "#" : piece.replace(/\P{L}/gu, ""))).join(""),
    numbers: runs.filter(Boolean),
  };
}

/** A `#` is any number, however it is written. A slash in a phrase must be there, since 3/5 is not 35. */
function isSameNumber(seen: string, wanted: string): boolean {
  const pattern = wanted.replaceAll(".", "\\.").replace(/#+/g, "\\d(?:[\\d.:/ ]*\\d)?");
  return new RegExp(`^${pattern}$`).test(seen);
}

/** The K of 18.4K carries value, so it may not be a slip. */
function unitsOf(text: string): string {
  return (text.toLowerCase().match(/(?<=\d ?)[kmbt](?!\p{L})/gu) ?? []).join("");
}

function saysPhrase(line: string, phrase: string): boolean {
  const wanted = partsOf(phrase);
  if (!wanted.letters) return line.trim() === phrase.trim();
  // A `#` stands for 18.4K too, unless the phrase spells a unit out.
  const takesUnits = /#(?! ?[kmbt]\b)/i.test(phrase);
  const seen = partsOf((takesUnits ? line.replace(/(?<=\d)[kmbt](?!\p{L})/giu, "") : line).replaceAll("#", ""));
  // A wrong or missing number is another label, not a slip.
  if (seen.numbers.length !== wanted.numbers.length) return false;
  if (!seen.numbers.every((number, i) => isSameNumber(number, wanted.numbers[i]))) return false;
  if (!phrase.includes("#") && unitsOf(line) !== unitsOf(phrase)) return false;
  const length = phrase.replace(/[^\p{L}\p{N}#]/gu, "").length;
  return distance(seen.letters, wanted.letters) <= Math.floor(length / LETTERS_PER_SLIP);
}

export function phrasesIn(wording: Wording): string[] {
  return wording instanceof RegExp ? [wording.source] : [wording].flat();
}

/** Whether a line says the wording. In a phrase `#` stands for any number. "Continue" is not "Watch to continue". */
export function says(line: string, wording: Wording): boolean {
  if (wording instanceof RegExp) return line.search(wording) >= 0;
  return [wording].flat().some((phrase) => saysPhrase(line, phrase));
}

/** Whether a line might be a poor reading of the wording, or of it with an icon beside it. */
export function resembles(line: string, wording: Wording): boolean {
  if (wording instanceof RegExp || says(line, wording)) return false;
  const seen = partsOf(line).letters;
  return [wording].flat().some((phrase) => {
    const wanted = partsOf(phrase).letters;
    if (wanted.length > 1 && seen.includes(wanted)) return seen.length - wanted.length <= RESEMBLANCE.straySigns;
    return (
      wanted.length >= RESEMBLANCE.leastLetters && distance(seen, wanted) <= wanted.length * RESEMBLANCE.wrongShare
    );
  });
}
