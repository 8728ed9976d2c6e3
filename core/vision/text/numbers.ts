import { CURRENCY, EASTERN, mayBeUnit, SECONDS, type Units, valueOfUnit } from "./units.ts";

/** A number as it is written in a line, with all that stands against it. */
export interface WrittenNumber {
  text: string;
  /** Where it starts in the line. */
  index: number;
  /** What it may mean. None if it is not understood, and two if a point could mark either thousands or decimals. */
  values: number[];
  /** The 5 of 3/5. */
  of?: number[];
  currency?: string;
  /** Why it has no value, where more can be said than that it is malformed. */
  problem?: string;
}

export type DecimalMark = "." | ",";

/** How a game writes its numbers. */
export interface Notation {
  /** The game's decimal mark. Without it, or a range that settles it, "1.250" is a miss. */
  decimal?: DecimalMark;
  /** The game's own units, such as `{ Q: 1e15 }`, or all of them in order: `["K", "M", "B", "T", "Qa"]`. */
  units?: Units;
  /** Whether it is a time or an amount. Without it, "45m" is a miss. */
  as?: "time" | "amount";
}

/** A number that starts at the beginning of some text. */
type Parsed = Omit<WrittenNumber, "text" | "index"> & { length: number };

const TIME_UNIT = [...SECONDS.keys()].sort((a, b) => b.length - a.length).join("|");
const TIME_PART = new RegExp(String.raw`(\d+(?:[.,]\d{1,2})?) ?(${TIME_UNIT})(?!\p{sc=Latin})`, "giu");
const CLOCK = String.raw`\d+(?: ?: ?\d+)+`;
const TIME = new RegExp(String.raw`^(?<parts>(?:${TIME_PART.source}(?:[,:]? ?(?=\d))?)*)(?<clock>${CLOCK})?`, "iu");
const DIGITS = /^(?<digits>\d+(?:[.,']\d+| \d{3}(?!\d))*|\.\d+)(?:e\+?(?<exponent>-?\d+))?/i;
const EASTERN_UNIT = new RegExp(`^ ?([${Object.keys(EASTERN).join("")}]+)`, "u");
const CURRENCY_AFTER = new RegExp(String.raw`^ ?(${CURRENCY})(?! ?\d)`, "u");
/** A dash between two words or numbers is no minus. */
const MINUS = String.raw`(?<![\p{L}\d])[-−–]|(?<=^|[:=] )[-−–] `;
const PREFIX = new RegExp(
  String.raw`(?<sign>${MINUS}|(?<!\d)\+ ?)?(?:(?<currency>${CURRENCY}) ?(?<inner>[-−])?)?$`,
  "u",
);
/** A lone letter may be a misread digit or sign. The others make the number only a bound or a power. */
const DOUBTFUL_BEFORE = /(?:(?<!\p{L})[a-uwyzA-UWYZ][.,]?|[<≤≥~≈^] ?)$/u;
const DOUBTFUL_AFTER = /^(?:\+(?! ?\d)|\^| ?[×x] ?10\^|[.,][OoIl](?!\p{L})|[‰½¼¾⁄])/u;
const START = /(?<![\p{L}\d.])\.(?=\d)|\d/gu;

const refused = (length: number, problem: string): Parsed => ({ length, values: [], problem });

/** The plain decimal forms that digits with marks between them could have. */
function plainForms(digits: string, hasUnit: boolean, decimal?: DecimalMark): string[] {
  const forms = (decimal ? [decimal] : [".", ","]).flatMap((mark) => {
    const [whole, fraction, ...more] = digits.replace(/^\./, "0.").split(mark);
    const isWhole = /^(0|[1-9]\d*|[1-9]\d{0,2}([., ']\d{3})+|0\d)$/.test(whole);
    if (more.length || !isWhole || /\D/.test(fraction ?? "")) return [];
    return `${whole.replace(/\D/g, "")}.${fraction ?? 0}`;
  });
  // Where both fit, 4,000 is thousands and 1.234M has decimals. Only a point with no unit is used both ways.
  const isOpen = digits.includes(".") && !hasUnit;
  return [...new Set(isOpen ? forms : forms.slice(0, 1))];
}

function timeAt(text: string, { as, units }: Notation): Parsed | undefined {
  const { 0: whole, groups: { parts = "", clock } = {} } = text.match(TIME) as RegExpMatchArray;
  const [{ length }, pieces] = [whole.replace(/[,: ]+$/, ""), [...parts.matchAll(TIME_PART)]];
  if (!length) return undefined;
  const loneUnit = pieces.length === 1 && !clock ? pieces[0][2] : undefined;
  if (loneUnit && as !== "time") {
    const isListed = valueOfUnit(loneUnit, units) !== valueOfUnit(loneUnit);
    if (as === "amount" || isListed || /^[A-Z]$/.test(loneUnit)) return undefined;
    if (/^[m分]$/.test(loneUnit))
      return refused(length, 'could be minutes or an amount; give the option as: "time" or "amount"');
  }
  if (as === "amount") return refused(length, "is a time, not an amount");
  const rest = text.slice(length).match(/^ ?[ap]\.?m\b|^\d+|^ \d{2}(?![\d\p{L}])/iu);
  if (rest) return refused(length + rest[0].length, "is not a length of time that can be read");
  const digits = clock?.replaceAll(" ", "");
  if (digits && !/^\d+(:[0-5]\d){1,2}$/.test(digits)) return { length, values: [] };
  let seconds = digits?.split(":").reduce((total, part) => total * 60 + Number(part), 0) ?? 0;
  for (const [, count, unit] of pieces)
    seconds += Number(count.replace(",", ".")) * (SECONDS.get(unit.toLowerCase()) ?? 0);
  return { length, values: [seconds] };
}

/** What the text straight after some digits multiplies them by. */
function unitAt(
  text: string,
  hasDecimals: boolean,
  units?: Units,
): { length: number; factor?: number; unknown?: string } {
  const [spaced = "", word] = text.match(/^ ?(\p{L}+)/u) ?? [];
  const listed = word ? valueOfUnit(word, units) : undefined;
  if (listed !== undefined) return { length: spaced.length, factor: listed };
  const [written, signs] = text.match(EASTERN_UNIT) ?? [];
  if (written) return { length: written.length, factor: [...signs].reduce((total, sign) => total * EASTERN[sign], 1) };
  const isUnknown = word && !CURRENCY_AFTER.test(text) && mayBeUnit(word, spaced === word, hasDecimals);
  return isUnknown ? { length: spaced.length, unknown: word } : { length: text.match(/^ ?%/)?.[0].length ?? 0 };
}

function amountAt(text: string, notation: Notation): Parsed {
  const { 0: written, groups: { digits = "", exponent = "0" } = {} } = text.match(DIGITS) as RegExpMatchArray;
  const {
    length: unitLength,
    factor = 1,
    unknown,
  } = unitAt(text.slice(written.length), /[.,]\d{1,2}$/.test(digits), notation.units);
  const length = written.length + unitLength;
  if (unknown && /^[OoIl]+$/.test(unknown)) return { length, values: [] };
  if (unknown) return refused(length, `has the unknown unit "${unknown}"; list it in units`);
  if (notation.as === "time") return refused(length, "is not written as a time is");
  const values = plainForms(digits, factor > 1 || exponent !== "0", notation.decimal).map((form) =>
    factor === 1 ? Number(`${form}e${exponent}`) : Number((Number(`${form}e${exponent}`) * factor).toPrecision(15)),
  );
  // 1万2千 is one number.
  const goesOn = EASTERN_UNIT.test(text.slice(written.length)) && /^\d/.test(text.slice(length));
  if (!goesOn) return { length, values };
  const rest = amountAt(text.slice(length), notation);
  const isOne = rest.values.length === 1 && rest.values[0] < factor && rest.length > 1;
  return { ...rest, length: length + rest.length, values: isOne ? values.map((value) => value + rest.values[0]) : [] };
}

/** An amount, with the whole that it is a part of. */
function fractionAt(text: string, notation: Notation): Parsed {
  const part = amountAt(text, notation);
  const [slash] = text.slice(part.length).match(/^ ?\/ ?(?=\d)/) ?? [];
  if (!slash) return part;
  const whole = amountAt(text.slice(part.length + slash.length), notation);
  const length = part.length + slash.length + whole.length;
  return whole.problem ? refused(length, whole.problem) : { ...part, length, of: whole.values };
}

function numberAt(line: string, start: number, floor: number, notation: Notation): WrittenNumber {
  const { length, ...parsed } = timeAt(line.slice(start), notation) ?? fractionAt(line.slice(start), notation);
  const found = line.slice(0, start).match(PREFIX) as RegExpMatchArray;
  const { 0: prefix, groups: { sign = "", inner, currency } = {} } =
    (found.index as number) < floor ? { 0: "", groups: {} } : found;
  const [suffix = "", currencyAfter] = currency ? [] : (line.slice(start + length).match(CURRENCY_AFTER) ?? []);
  const [index, end] = [start - prefix.length, start + length + suffix.length];
  const [before = ""] = line.slice(floor, index).match(DOUBTFUL_BEFORE) ?? [];
  const [after = ""] = line.slice(end).match(DOUBTFUL_AFTER) ?? [];
  const written = { text: line.slice(index - before.length, end + after.length), index: index - before.length };
  // A dash before "3/3" may be a bullet.
  const isSignDoubtful = sign.length > 1 && parsed.of !== undefined;
  if (before || after || isSignDoubtful) return { ...written, values: [], currency: currency ?? currencyAfter };
  const isNegative = inner !== undefined || /[-−–]/.test(sign);
  const values = parsed.values.map((value) => (isNegative ? -value : value));
  return { ...written, ...parsed, values, currency: currency ?? currencyAfter };
}

/** Each number in a line. Times are in seconds. */
export function numbersIn(line: string, notation: Notation = {}): WrittenNumber[] {
  const numbers: WrittenNumber[] = [];
  let end = 0;
  for (const { index } of line.matchAll(START)) {
    if (index < end) continue;
    const number = numberAt(line, index, end, notation);
    numbers.push(number);
    end = number.index + number.text.length;
  }
  return numbers;
}
