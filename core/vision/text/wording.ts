import { distance } from "fastest-levenshtein";

/** A whole line, whatever its case and punctuation; any of several; or a pattern. */
export type Wording = string | RegExp | readonly string[];

/** A currency sign that could not be named. */
export const UNKNOWN_CURRENCY = "¤";

/** A reading with at most this share of its letters wrong, or this many stray signs beside, is worth a closer look. */
const RESEMBLANCE = { wrongShare: 0.34, straySigns: 3, leastLetters: 3, sharedPairs: 0.3 };
/** Stands for a stroke that is a capital I or a small l. Many fonts draw the two alike. */
const STROKE = "ǀ";
const DOUBTFUL_STROKE = /(?<!\p{L})[Il]|(?<=\p{Ll})I|l(?=\p{Lu})|(?<=\p{Lu}{2})l/gu;
const ROMAN_NUMERAL = /(?<!\p{L})[IVXl]+(?!\p{L})/gu;
const ACCENT = /[\u0300-\u036f]/g;
const THOUSANDS_MARK = /(?<=\d)[,. '](?=\d{3}(?!\d))/g;
/** What a label is made of. All else is decoration. In a phrase, `#` is a number. */
const PIECE = new RegExp(
  [
    String.raw`\p{L}`,
    String.raw`[\d#]+(?:[.,][\d#]+| ?[:/] ?[\d#]+)*`,
    String.raw`[\p{Sc}%]`,
    // A minus, but no dash between words or numbers.
    String.raw`(?<![\p{L}\d])-(?=\p{Sc}?[\d#])|^- (?=\p{Sc}?[\d#])`,
    // A plus, but no icon before a word.
    String.raw`(?<!^)\+|\+(?! \p{L})`,
    // Stars after a name, and the minus of a grade.
    String.raw`(?<=\p{L}[*★☆]*)\*|(?<=\p{L}[ ★☆]*)[★☆]|(?<=(?<!\p{L})\p{L})-$`,
  ].join("|"),
  "gu",
);
const ANY_NUMBER = String.raw`\d(?:[\d.:/ ]*\d)?`;
/** What the models give for letters that they lack, beside those that only lose an accent. */
const LOOK_ALIKES: Record<string, string> = { ß: "ss|b", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

const isNumber = (piece = ""): boolean => /^[\d#]/.test(piece);

function piecesOf(text: string): string[] {
  // The Japanese mark for a long vowel is read as a dash as often as not.
  const plain = text
    .trim()
    .normalize("NFKD")
    .replace(ACCENT, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ー", "")
    .replace(/[−–]/g, "-");
  const pieces = plain.replace(THOUSANDS_MARK, "").match(PIECE) ?? [];
  return pieces.map((piece) => piece.replaceAll(" ", "").replaceAll(",", "."));
}

/** A line with only what tells one label from another, and a space between two numbers. */
function essenceOf(line: string): string {
  const settled = line
    .replaceAll("#", "")
    .replace(ROMAN_NUMERAL, (numeral) => numeral.toUpperCase().replaceAll("L", "I").toLowerCase())
    .replace(DOUBTFUL_STROKE, STROKE);
  return piecesOf(settled)
    .map((piece, i, all) => (isNumber(piece) && isNumber(all[i - 1]) ? ` ${piece}` : piece))
    .join("");
}

function patternOfPiece(piece: string, before: string | undefined): string {
  if (isNumber(piece)) {
    const number = piece.replaceAll(".", "\\.").replace(/#+/g, ANY_NUMBER);
    // A `#` stands for -3, 80% and 18.4K too.
    return (isNumber(before) ? " " : "") + (piece.includes("#") ? `[+-]?${number}[kmbt%]?` : number);
  }
  if (/\p{Sc}/u.test(piece)) return `[${piece}${UNKNOWN_CURRENCY}]`;
  const [letter] = piece;
  if (!/\p{L}/u.test(letter)) return `[${piece}]`;
  if (LOOK_ALIKES[letter]) return `(?:${letter}|${LOOK_ALIKES[letter]})`;
  return "il".includes(letter) ? `[${letter}${STROKE}]` : [...piece][0];
}

const MOST_REMEMBERED = 5000;

/** Every line of a screen is held against hundreds of phrases, on every frame. */
function remembering<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    if (!known.has(text)) known.set(text, compute(text));
    return known.get(text) as T;
  };
}

const essenceOfLine = remembering(essenceOf);

const patternOf = remembering((phrase) => {
  const pieces = piecesOf(phrase);
  const pattern = pieces.map((piece, i) => patternOfPiece(piece, pieces[i - 1])).join("");
  return pieces.length ? new RegExp(`^${pattern}$`, "u") : undefined;
});

function saysPhrase(line: string, phrase: string): boolean {
  return patternOf(phrase)?.test(essenceOfLine(line)) ?? line.trim() === phrase.trim();
}

/** With a `#` for each number. */
const lettersOf = remembering((text) =>
  piecesOf(text)
    .map((piece) => (isNumber(piece) ? "#" : piece.replace(/\P{L}/gu, "")))
    .join(""),
);

export function phrasesIn(wording: Wording): string[] {
  return wording instanceof RegExp ? [wording.source] : [wording].flat();
}

/** Whether a line says the wording, letter for letter and sign for sign. In a phrase `#` stands for any number. */
export function says(line: string, wording: Wording): boolean {
  if (wording instanceof RegExp) return line.search(wording) >= 0;
  return [wording].flat().some((phrase) => saysPhrase(line, phrase));
}

/** Whether a line might be a poor reading of the wording, or of it with an icon beside it. */
export function resembles(line: string, wording: Wording): boolean {
  if (wording instanceof RegExp || says(line, wording)) return false;
  const seen = lettersOf(line);
  return [wording].flat().some((phrase) => {
    const wanted = lettersOf(phrase);
    if (wanted && seen.includes(wanted)) return seen.length - wanted.length <= RESEMBLANCE.straySigns;
    return (
      wanted.length >= RESEMBLANCE.leastLetters && distance(seen, wanted) <= wanted.length * RESEMBLANCE.wrongShare
    );
  });
}

/** Whether a rough reading of part of a line has enough in common with the wording for the line to be worth reading. */
export function sharesLetters(sample: string, wording: Wording): boolean {
  if (wording instanceof RegExp) return true;
  const seen = lettersOf(sample);
  const pairs = Array.from({ length: seen.length - 1 }, (_, i) => seen.slice(i, i + 2));
  return [wording].flat().some((phrase) => {
    const wanted = lettersOf(phrase);
    const shared = pairs.filter((pair) => wanted.includes(pair)).length;
    if (seen.length < 3 || wanted.length < 4)
      return !seen || !wanted || [...seen].some((letter) => wanted.includes(letter));
    return shared >= Math.max(1, RESEMBLANCE.sharedPairs * Math.min(pairs.length, wanted.length - 1));
  });
}
