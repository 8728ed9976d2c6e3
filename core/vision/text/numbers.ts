/** A number as it is written in a line. */
export interface WrittenNumber {
  text: string;
  /** Where it starts in the line. */
  index: number;
  /** What it may mean. None if it is malformed, and two if a point could mark either thousands or decimals. */
  values: number[];
  /** The 5 of 3/5. */
  of?: number[];
}

export type DecimalMark = "." | ",";

const UNITS: Record<string, number> = {
  k: 3,
  m: 6,
  b: 9,
  t: 12,
  thousand: 3,
  million: 6,
  billion: 9,
  trillion: 12,
  万: 4,
  亿: 8,
};
const SECONDS: Record<string, number> = { d: 86_400, h: 3600, m: 60, s: 1 };

const DIGITS = String.raw`\d+(?:[.,']\d+| \d{3}(?!\d))*`;
const UNIT = "(?: ?(?:thousand|million|billion|trillion|[kmbt](?![a-z])|[万亿]))";
const AMOUNT = String.raw`${DIGITS}(?:e\+?\d+)?${UNIT}?`;
const CLOCK = String.raw`(?:\d+ ?d ?)?\d+(?: ?: ?\d+)+`;
const SPAN = String.raw`\d+ ?[dhm](?: ?\d+ ?[hms])+(?![a-z])`;
const SIGN = String.raw`(?:(?<![\p{L}\d])[-−])?[$€£¥]?`;
const NUMBER = new RegExp(
  `(?<clock>${CLOCK})|(?<span>${SPAN})|${SIGN}(?<amount>${AMOUNT})(?: ?/ ?(?<of>${AMOUNT}))?%?`,
  "giu",
);

/** The plain decimal forms that digits with marks between them could have. */
function plainForms(digits: string, hasUnit: boolean, decimal?: DecimalMark): string[] {
  const forms = (decimal ? [decimal] : [".", ","]).flatMap((mark) => {
    const [whole, fraction, ...more] = digits.split(mark);
    const isWhole = /^(0|[1-9]\d*|[1-9]\d{0,2}([., ']\d{3})+|0\d)$/.test(whole);
    if (more.length || !isWhole || /\D/.test(fraction ?? "")) return [];
    return `${whole.replace(/\D/g, "")}.${fraction ?? 0}`;
  });
  // Where both fit, 4,000 is thousands and 1.234M has decimals. Only a point with no unit is used both ways.
  const isOpen = digits.includes(".") && !hasUnit;
  return [...new Set(isOpen ? forms : forms.slice(0, 1))];
}

function amountsOf(text: string, decimal?: DecimalMark): number[] {
  const [, digits, exponent = "0", unit] = text.toLowerCase().match(/^(.*?\d)(?:e\+?(\d+))? ?(\D*)$/) as string[];
  const power = Number(exponent) + (UNITS[unit] ?? 0);
  return plainForms(digits, power > 0, decimal).map((form) => Number(`${form}e${power}`));
}

function clockSeconds(text: string): number[] {
  const [, days = "0", time] = text.replaceAll(" ", "").match(/^(?:(\d+)d)?(.*)$/i) as string[];
  if (!/^\d+(:[0-5]\d){1,2}$/.test(time)) return [];
  return [Number(days) * SECONDS.d + time.split(":").reduce((total, part) => total * 60 + Number(part), 0)];
}

function spanSeconds(text: string): number[] {
  const parts = [...text.toLowerCase().matchAll(/(\d+) ?(\w)/g)];
  return [parts.reduce((total, [, count, unit]) => total + Number(count) * SECONDS[unit], 0)];
}

/** Each number in a line. Times are in seconds. */
export function numbersIn(line: string, decimal?: DecimalMark): WrittenNumber[] {
  return [...line.matchAll(NUMBER)].map(({ 0: text, index, groups = {} }) => {
    if (groups.clock) return { text, index, values: clockSeconds(text) };
    if (groups.span) return { text, index, values: spanSeconds(text) };
    const sign = /^[-−]/.test(text) ? -1 : 1;
    // An O or an l against the digits is one of them, misread. Other letters after them are a unit that we do not know.
    const isSpoilt =
      /(?<![a-z])[OoIl][.,]?$/.test(line.slice(0, index)) ||
      /^(?:[.,]?[OoIl](?![a-z])|[A-Za-z]{2}\b(?<!st|nd|rd|th|XP|HP))/.test(line.slice(index + text.length));
    const values = isSpoilt ? [] : amountsOf(groups.amount, decimal).map((value) => sign * value);
    return { text, index, values, of: groups.of ? amountsOf(groups.of, decimal) : undefined };
  });
}
