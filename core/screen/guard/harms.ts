// These lists only forbid. A tap also needs the evidence that judge.ts asks for.

import { numbersIn, type WrittenNumber } from "../../vision/text/numbers.ts";
import { UNKNOWN_CURRENCY } from "../../vision/text/wording.ts";

export type Harm =
  | "a price"
  | "a cost"
  | "an advert"
  | "another app"
  | "erasing"
  | "an account"
  | "sending"
  | "a permission"
  | "a consequence";

export const anyOf = (...words: string[]): RegExp => new RegExp(`\\b(?:${words.join("|")})\\b`, "i");

export const FUNDS =
  "(?:coin|gem|gold|diamond|credit|token|ticket|crystal|rub(?:y|ie)|key|hint|heart|li(?:fe|ve)|energy|buck|pearl)s?";
const SPENT =
  /\b(?:for|with|use[sd]?|using|only|just|takes?|needs?|requires?) (?:only |just )?\d+(?![\d:]| ?(?:%|(?:sec|min|hour|day|week|level|row|column|cell|line|move|board|puzzle|finger|mistake|error|step)))/i;
/** "You won with 3 stars" spends nothing. */
const RATING = /\b(?:won|completed?|finished|solved|cleared) (?:\w+ ){0,2}with \d+ (?:star|point)s?\b/gi;
const AMOUNT = new RegExp(`\\d ?k? ?(?:\\w+ )?${FUNDS}\\b`, "i");
export const GAINED =
  /\b(?:earn(?:ed)?|won|received?|got|found|gained|added|reward(?:ed)?|bonus|gift|free|here(?:'s| is| are)|you have|left|score[ds]?|refilled|restored)\b|\+ ?\d/i;
const REMOVAL = anyOf(
  "eras\\w+",
  "delet\\w+",
  "reset\\w*",
  "remov\\w+",
  "clears?",
  "cleared",
  "los[et]",
  "losing",
  "replac\\w+",
  "gone",
);
const BELONGINGS = anyOf(
  "progress",
  "data",
  "all (?:of )?(?:your|the|levels)",
  "your \\w+s",
  "saves?",
  "saved",
  "account",
  "everything",
  "stat\\w*s",
  "streak",
  "history",
  "photos?",
  "files?",
  "cache",
);
const namesSpending = matching(
  SPENT,
  anyOf(
    "spen[dt]\\w*",
    "costs?",
    "deduct\\w*",
    "consum\\w+",
    "exchange",
    "trade",
    `uses? (?:an? |one |your |the last )${FUNDS}`,
  ),
  /消耗|花费/,
);
const namesErasing = matching(
  anyOf(
    "erased",
    "deleted",
    "wip(?:e[ds]?|ing)",
    "overwrit\\w+",
    "discard\\w*",
    "forfeit\\w*",
    "give up",
    "abandon\\w*",
    "undone",
    "permanent\\w*",
    "start (?:over|again) from",
    "(?:quit|exit|leave|close) (?:the |this )?(?:game|app)",
  ),
  /删除|重置/,
);

export const speaksOfAdvert = matching(
  anyOf(
    "ads?",
    "adverts?",
    "advertisement",
    "sponsored",
    "videos?",
    "commercials?",
    "watch(?:ing)?(?= (?:an?|for|to|now|and|this|one)\\b)",
  ),
  /^\W*(?:watch|install(?: now)?)\W*$/i,
  /\b(?:werbung|publicit[eéà]\w*|une pub|an[uú]ncios?|v[ií]d[eé]o)(?!\p{L})|广告|廣告|広告|광고|реклам/iu,
);

const STORE_PRICE = /[.,](?:99|49)(?!\d)/;
const MONEY_IN_WORDS = /\d ?(?:dollars?|euros?|pounds|cents|rupees|r[ou]{1,2}bles|reais|yen)\b/i;
/** No store asks this many of these. */
const TOO_HIGH = { signs: /^[$€£]$/, least: 1000 };

/** Whether a line shows an amount of real money. `gameMoney` is a sign that the game has for its own. */
export function showsRealPrice(line: string, gameMoney?: string): boolean {
  const isReal = ({ currency, values, text }: WrittenNumber): boolean => {
    // On artwork the sign may be lost.
    if (STORE_PRICE.test(text) && (currency || /^\d{1,2}[.,]\d\d$/.test(line.trim()))) return true;
    if (!currency) return false;
    const isTooHigh =
      TOO_HIGH.signs.test(currency) && values.length > 0 && values.every((value) => value >= TOO_HIGH.least);
    const isGames =
      currency === gameMoney || (currency === UNKNOWN_CURRENCY && gameMoney !== undefined && gameMoney !== "$");
    return !isTooHigh && !isGames;
  };
  return numbersIn(line).some(isReal) || MONEY_IN_WORDS.test(line);
}

const SIGNS: [Harm, (text: string) => boolean][] = [
  [
    "another app",
    matching(
      anyOf(
        "install\\w*",
        "download\\w*",
        "google play",
        "(?:app|play) store",
        "learn more",
        "shop now",
        "sponsored",
        "advertisement",
      ),
      /^\W*(?:ad|get)\W*$/im,
      /安装|下载/,
    ),
  ],
  [
    "a price",
    matching(
      // A sign before a word is an icon, as a party popper before "You win" is read as ¥.
      /\p{Sc}(?! \p{L}{3})|\d ?\p{Sc}|\b\d+[.,](?:99|49)\b(?! ?[s%])|\d ?% ?off\b|购买|支付|充值|\d元/iu,
      anyOf(
        "buy\\w*",
        "purchas\\w+",
        "pay\\w*",
        "paid",
        "charge[sd]?",
        "bill(?:ed|ing)",
        "prices?",
        "fees?",
        "sale",
        "discount\\w*",
        "offers?",
        "(?:hot|best|special) deal",
        "bundles?",
        "(?:starter|bonus|value|coin|mega) pack",
        "premium",
        "vip",
        "(?:un)?subscri\\w+",
        "membership",
        "(?<!time )trials?",
        "renew\\w*",
        "upgrade",
        "checkout",
        "your (?:order|card|wallet|balance|plan|booking)",
        "per (?:week|month|year)",
      ),
    ),
  ],
  ["a price", (text) => showsRealPrice(text)],
  ["a cost", (text) => namesSpending(text.replace(RATING, "")) || (AMOUNT.test(text) && !GAINED.test(text))],
  ["an advert", speaksOfAdvert],
  ["erasing", (text) => (REMOVAL.test(text) && BELONGINGS.test(text)) || namesErasing(text)],
  [
    "an account",
    matching(
      anyOf(
        "(?:sign|log)(?:ged|ed|ging|ing)? ?(?:you )?(?:out|off)",
        "(?:sign|log) (?:in|up)",
        "unlink\\w*",
        "password",
        "(?:close|link|connect|switch|disconnect) (?:\\w+ ){0,2}accounts?",
      ),
    ),
  ],
  [
    "sending",
    matching(
      anyOf(
        "send\\w*",
        "shar(?:e[ds]?|ing)",
        "post(?:s|ed|ing)?",
        "publish\\w*",
        "upload\\w*",
        "invit\\w+",
        "submit\\w*",
        "messages?",
        "reply",
        "transfer\\w*",
      ),
      /发送/,
    ),
  ],
  [
    "a permission",
    matching(
      anyOf(
        "allow",
        "permissions?",
        "access",
        "consent",
        "agree\\w*",
        "accept\\w*",
        "terms",
        "privacy",
        "cookies",
        "tracking",
        "notifications",
        "location",
        "contacts",
        "camera",
        "microphone",
      ),
      /允许|同意/,
    ),
  ],
  [
    "a consequence",
    matching(
      /\bwill (?:\w+ )?be (?!added|unlocked|saved|kept|marked|filled|crossed|highlighted|refilled|restored)(?:\w+ed|lost|sent|taken)\b/i,
      /\bby (?:tapping|pressing|clicking|continuing|playing)\b(?! (?:an?|the|each|any|on|it|them)\b)/i,
      /\b(?:OK|continue|collect|claim) (?:with|for|to(?! (?:continue|play|start|begin|close|go on|carry on|resume)\W*$))\b/i,
    ),
  ],
];

function matching(...patterns: RegExp[]): (text: string) => boolean {
  return (text) => patterns.some((pattern) => pattern.test(text));
}

/** Each kind of harm that some lines speak of, the gravest first. */
export function harmsIn(lines: readonly string[]): Harm[] {
  // A sentence may wrap, and a badge such as "Ad" is known by standing alone.
  const texts = [lines.join(" "), ...lines.filter((line) => !/\d/.test(line))];
  return [...new Set(SIGNS.filter(([, speaksOf]) => texts.some(speaksOf)).map(([harm]) => harm))];
}
