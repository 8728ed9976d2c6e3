import { distance } from "fastest-levenshtein";
// What may stand against a number's digits, and what it means.

/** A game's own units, each with its value. A list goes up by thousands, from 1,000. */
export type Units = Readonly<Record<string, number>> | readonly string[];

const SHORT_SCALE =
  "thousand million billion trillion quadrillion quintillion sextillion septillion octillion nonillion decillion";
const byThousands = (names: readonly string[]): Record<string, number> =>
  Object.fromEntries(names.map((name, i) => [name, Number(`1e${3 * (i + 1)}`)]));
const COMMON: Record<string, number> = { ...byThousands(["k", "m", "b", "t"]), ...byThousands(SHORT_SCALE.split(" ")) };

/** They multiply each other, as in 万亿. */
export const EASTERN: Record<string, number> = {
  ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8, 兆: 1e12 },
  ...{ 천: 1e3, 만: 1e4, 억: 1e8, 조: 1e12 },
};

const TIME_UNITS: [seconds: number, names: string][] = [
  [604_800, "w wk wks week weeks 周"],
  [86_400, "d day days tag tage tagen jour jours día días dia dias giorno giorni 天 일"],
  [3600, "h hr hrs hour hours std stunde stunden heure heures hora horas 小时 小時 時間 时 시간"],
  [60, "m min mins minute minutes minuten minuto minutos minuti 분 分钟 分鐘 分"],
  [1, "s sec secs second seconds sek sekunden seconde secondes seg segundo segundos secondi 초 秒"],
  [0.001, "ms"],
];
export const SECONDS: ReadonlyMap<string, number> = new Map(
  TIME_UNITS.flatMap(([seconds, names]) => names.split(" ").map((name) => [name, seconds] as const)),
);

/** Codes that are English words too are left out. */
const CODES = Intl.supportedValuesOf("currency").filter(
  (code) => !/^(?:ALL|TOP|CUP|GEL|MAD|BOB|SOS|PEN|MOP|BAM|COP|DOP|RON|TRY|YUM|ARM|SIT|BAD|BAN)$/.test(code),
);
export const CURRENCY = String.raw`(?:(?<!\p{L})[A-Z]{1,3}(?=\$))?\p{Sc}|[元円원]|(?<!\p{L})(?:${CODES.join("|")}|TL|RM|Rs\.?|Rp|zł|Kč|Ft|kr|lei|руб|грн)(?!\p{L})`;

/** Short words that leave a number's value as it is. */
const PLAIN_WORDS = /^(?:st|nd|rd|th|x|xp|hp|mp|ap|sp|lv|pt|pts|of|to|in|or|on|at|is|de|di|en|et|und|ou|von)$/i;
/** Words that scale a number by an amount which differs between games or languages. */
const SCALE_WORDS =
  /illi(?:on|ard)|ill[oó]n|ilh[ãõa]|^(?:mil|mille|mio|mrd|mln|bil|bln|tri|tsd|lakhs?|crores?|hundred|dozen|qua|qui|qad|quad|sex|sxt|sep|spt|oct|non|dec|duo|tre|vig|googol|months?|years?|тыс|млн|млрд)$|^(?:[京垓秭穰年月日]|[个個ヶか]月)/iu;

/** In letters. */
const LONGEST_UNIT = { joined: 4, afterDecimals: 3, spaced: 2 };

export function valueOfUnit(word: string, own: Units = {}): number | undefined {
  const listed = Array.isArray(own) ? byThousands(own) : (own as Record<string, number>);
  if (Object.hasOwn(listed, word)) return listed[word];
  const name = word.toLowerCase();
  return Object.hasOwn(COMMON, name) ? COMMON[name] : undefined;
}

/** Whether a word after a number could change its value. A longer word after a space names what is counted. */
export function mayBeUnit(word: string, isJoined: boolean, hasDecimals: boolean): boolean {
  const isMisread = (name: string): boolean => distance(word.toLowerCase(), name) <= name.length / 4;
  if (SCALE_WORDS.test(word) || SHORT_SCALE.split(" ").some(isMisread)) return true;
  if (PLAIN_WORDS.test(word) || /^[\p{sc=Han}\p{sc=Hangul}\p{scx=Katakana}\p{scx=Hiragana}]/u.test(word)) return false;
  const isNoWord = /^[^aeiouyAEIOUY]{1,4}$|^(.)\1+$|^\p{L}?\p{Lu}\p{Ll}\p{Lu}|^\p{Lu}{2}\p{Ll}$/u.test(word);
  return (
    isNoWord || word.length <= (isJoined ? LONGEST_UNIT.joined : LONGEST_UNIT[hasDecimals ? "afterDecimals" : "spaced"])
  );
}
