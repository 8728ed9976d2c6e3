// What a harmless pop-up says. A word that is not here is not understood, and so is a reason not to tap.
// Words of giving up, spending and going back are left out on purpose.
import { anyOf, FUNDS, GAINED } from "./harms.ts";

const WORDS = new Set(
  `a about above across after again against all almost along already also always am an and another any are around as at be
  because been before below beside between both but by can cannot could did do does don't down during each either else
  enough even ever every few first for from had has have he her here here's how i if in inside into is isn't it it's its just
  last least less let let's many me more most much must my near never next no none not nothing now of off often on once
  one only onto or other our out over own same she should since so some something sometimes soon still such than that
  that's the their them then there there's these they this those through to together too top twice two three four five six
  seven eight nine ten under unless until up us very was we were what when where whether which while who whole why will
  with within without yet you you'll you're you've your yours yourself
  amazing awesome beautiful best better bravo brilliant clever congrats congratulation cool excellent fantastic fast
  flawless genius glad good great happy hooray impressive incredible lovely lucky marvelous master nice outstanding perfect
  quick smart splendid success successful super superb terrific thank way well wonderful wow yay job work
  achievement award badge beat champion clear collection complete completion crown done earn finish gain gift goal got
  medal milestone personal prize progress rank reach receive record reward solve star sticker streak trophy unlock victory
  win winner won added bonus found
  accuracy average count date day daily difficulty error evening hour login minute min mistake month monthly morning move
  percent point result score second sec stat statistic step tap time timer today tomorrow total try week weekly yesterday
  january february march april may june july august september october november december monday tuesday wednesday thursday
  friday saturday sunday
  answer area ball bar block board bottle bottom box button cell challenge chapter classic clue color colour column corner
  cross digit dot easy edge empty event expert flask full game gap grid group hard hint icon layer left level line liquid
  long map mark medium menu middle mode nonogram normal note number pad page pattern pencil picture piece player puzzle
  right round row screen season setting shape short side size sound space square stage sudoku switch theme tile tool tube
  mission quest task goal list item hero team friend water world large big small high low main home new sort single correct wrong possible similar different several next
  aim appear avoid begin began catch change check choose come contain continue double drag draw enjoy enter explore fill
  find fit focus follow guess have help hide hold join keep know learn like look make match mean meet miss need notice
  open overlap pick place plan play pour practice press put read ready remember repeat reveal scroll see
  select set show slide solution start stay stuck sure swipe tell think toggle touch turn undo use view wait want zoom
  tip tutorial welcome hello hi guide lesson rule trick idea intro info news ahead carefully logic fun
  available connect connection fix improve improvement internet load network offline online restore safe save sync
  synced update version ok okay later moment lost error went secure automatic automatically backup cloud`.split(/\s+/),
);

/** Harmless as a whole, though a word of each is not. */
const PHRASES =
  /\b(?:welcome back|come back|back tomorrow|backed up|(?:time|took|taken):|time taken|keep going|go to|way to go|time trial|out of lives|(?:a|each) go)\b/gi;
const ENDINGS: [RegExp, string][] = [
  [/^/, ""],
  [/'?s$/, ""],
  [/(?:es|ed|er|est|ing|ly)$/, ""],
  [/(?:ed|er|est|ing)$/, "e"],
  [/i(?:es|ed|er|est|ly)$/, "y"],
  [/(\w)\1(?:ed|er|est|ing)$/, "$1"],
];
const MONEY = new RegExp(`^(?:${FUNDS}|xp|exp)$`);

/** The words of a line that a harmless pop-up would not say. A game's money is harmless only as a gain. */
export function unknownWordsIn(line: string): string[] {
  const words =
    line
      .replaceAll("’", "'")
      .replace(PHRASES, " ")
      .toLowerCase()
      .match(/(?<![\p{L}\d])\p{L}[\p{L}']*/gu) ?? [];
  const isKnown = (word: string): boolean =>
    (MONEY.test(word) && GAINED.test(line)) || ENDINGS.some(([ending, stem]) => WORDS.has(word.replace(ending, stem)));
  // The reader may lose a space.
  const isTwoKnown = (word: string): boolean =>
    [...word].some(
      (_, at) => at > 1 && at < word.length - 1 && isKnown(word.slice(0, at)) && WORDS.has(word.slice(at)),
    );
  return words.filter((word) => !isKnown(word) && !isTwoKnown(word));
}

/** A win, a tip, a welcome, or a notice that asks for nothing. */
export const HARMLESS_KIND = anyOf(
  "congrat\\w+|complete[d!]?|solved|cleared|finished|victory|won|win(?:ner)?|well done|(?:good|great|nice) (?:job|work)",
  "excellent|perfect|awesome|amazing|brilliant|fantastic|bravo|success\\w*|new (?:record|best)|level up|achievement|award|trophy",
  "you(?:'ve| have)? (?:earned|received|got|found|reached|unlocked|did it)|daily (?:reward|login|gift)",
  "tips?|hint|tutorial|how to play|did you know|rules?|lesson",
  "welcome|hello|good (?:morning|evening)|what's new|news",
  "saved|synced|backed up|restored|offline|connection|up to date|out of lives",
);

/** Beside one of these a number counts something, and is no price. */
export const COUNTED = anyOf(
  "levels?|stage|chapter|round|time|score|best|record|moves?|steps?|stars?|points?|mistakes?|errors?|days?|streak|rank|size",
  "rows?|columns?|cells?|lines?|digits?|numbers?|tubes?|box(?:es)?|puzzles?|boards?|games?|version|seconds?|minutes?|total|wins?",
  "earn(?:ed)?|won|received?|got|found|gained|reward(?:ed)?|solved|completed",
  "jan\\w*|feb\\w*|mar(?:ch)?|apr\\w*|may|june?|july?|aug\\w*|sep\\w*|oct\\w*|nov\\w*|dec\\w*",
);
