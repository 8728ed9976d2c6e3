import { centreOf, type Eyes, type Frame, linesOn, type Rect, type TextLine } from "tapwright";
import {
  chroma,
  colourAt,
  colourDistance,
  findIcons,
  type Icon,
  isShaded,
  luma,
  runsWhere,
  says,
  sum,
} from "tapwright/vision";
import type { Labels } from "./labels.ts";

export type ScreenName =
  | "home"
  | "calendar"
  | "restart-sheet"
  | "award"
  | "daily-won"
  | "level-won"
  | "event-won"
  | "event-map"
  | "out-of-lives"
  | "unknown";

/** The height and the lowest reach are shares of the screen's height. */
const PICTURE = { leastDistance: 50, leastHeight: 0.1, lowest: 0.65 };
const MOST_STOP_ASPECT = 1.7;
/** Shares of the screen's height: an emulator's bar, and how far down a back arrow and a countdown may be. */
const HEADER = { emulatorBar: 0.08, backArrow: 0.16, countdown: 0.25 };
/** Of the month title's height, and of its width. */
const CHEVRON = { leastHeight: 0.6, mostOffset: 0.6 };
/** In its own heights: where the page shows above it, its second line, and its button's offset. */
const HEADING = { pageAbove: 1.5, nearestLine: 0.7, furthestLine: 2.2, lowestLine: 0.6, mostOffCentre: 1.5 };
const LEAST_BUTTON_CONFIDENCE = 0.7;

/** A number on a round or square button. */
function isStop({ text, plate }: TextLine): boolean {
  return /^\d{1,3}$/.test(text) && plate !== undefined && plate.width < plate.height * MOST_STOP_ASPECT;
}

/** A long strip straight under a heading that is not the colour of the page just beside the heading. */
function hasPictureUnder(frame: Frame, heading: Rect): boolean {
  const { x } = centreOf(heading);
  const page = colourAt(frame, { x, y: heading.y - heading.height * HEADING.pageAbove });
  const isPicture = (y: number): boolean =>
    y > heading.y && colourDistance(colourAt(frame, { x, y }), page) > PICTURE.leastDistance;
  const rows = sum(
    runsWhere(Math.round(frame.height * PICTURE.lowest), isPicture).map(([from, to]) =>
      to - from > heading.height * 0.5 ? to - from : 0,
    ),
  );
  return rows > frame.height * PICTURE.leastHeight;
}

/** A screen that is not a board, with the text of its top layer. */
export class Menu {
  readonly lines: TextLine[];
  readonly name: ScreenName;

  constructor(
    readonly frame: Frame,
    private readonly all: TextLine[],
    private readonly labels: Labels,
  ) {
    this.lines = all.filter((line) => !line.dimmed);
    this.name = this.#name();
  }

  /** The lowest line that says one of these labels: a button or a tab, where a title says the same. */
  label(...keys: (keyof Labels)[]): TextLine | undefined {
    return this.lines.findLast((line) => keys.some((key) => says(line.text, this.labels[key])));
  }

  /** The calendar's month, counted from January of year 0. */
  month(): { index: number; line: TextLine; isFull: boolean } | undefined {
    for (const line of this.lines) {
      const [, name, year] = line.text.match(/^(.+?)\W*(20\d\d)\b/u) ?? [];
      const month = name ? this.labels.months.findIndex((label) => says(name, label)) : -1;
      if (month < 0) continue;
      const beside = this.lines.filter(({ box }) => Math.abs(centreOf(box).y - centreOf(line.box).y) < line.box.height);
      const [, done, total] =
        beside
          .map(({ text }) => text)
          .join(" ")
          .match(/(\d+) ?\/ ?(\d+)/) ?? [];
      return { index: Number(year) * 12 + month, line, isFull: done === total && Number(total) >= 28 };
    }
    return undefined;
  }

  /** The calendar's way to another month, beside the trophy. */
  monthChevron(direction: "left" | "right"): Icon | undefined {
    const title = this.month()?.line.box;
    if (!title) return undefined;
    // An emulator's own bar has chevrons too, but they lie outside the calendar's header.
    const top =
      this.lines.find((line) => says(line.text, this.labels.daily) && line.box.y < title.y)?.box.y ??
      this.frame.height * HEADER.emulatorBar;
    const inHeader = findIcons(this.frame).filter(
      ({ shape, box, contrast }) =>
        shape === `chevron-${direction}` &&
        box.y > top &&
        box.y < title.y &&
        contrast > 60 &&
        box.height > title.height * CHEVRON.leastHeight,
    );
    return inHeader.find(({ box }) =>
      direction === "left"
        ? Math.abs(box.x - title.x) < title.width * CHEVRON.mostOffset
        : box.x > title.x + title.width,
    );
  }

  backChevron(): Icon | undefined {
    return findIcons(this.frame).findLast(
      ({ shape, box, paper, ink }) =>
        shape === "chevron-left" &&
        !isShaded(this.frame, paper, ink) &&
        box.y < this.frame.height * HEADER.backArrow &&
        box.x < this.frame.width / 2,
    );
  }

  /** The home screen's events, each with its own Play. */
  eventCards(): { name: string; play: TextLine }[] {
    return this.lines
      .filter((line) => says(line.text, this.labels.play))
      .flatMap((play) => {
        const above = this.lines.filter(
          ({ box }) =>
            box.y < play.box.y &&
            play.box.y - box.y < play.box.height * 8 &&
            Math.abs(centreOf(box).x - centreOf(play.box).x) < play.box.width / 2,
        );
        const name = above.findLast((line) => !says(line.text, this.labels.event));
        return name ? [{ name: name.text, play }] : [];
      })
      .sort((a, b) => a.play.box.x - b.play.box.x);
  }

  /** On an event's map: Play unless it is grey, or where there is no Play, the one lit stop. */
  eventEntry(): TextLine | undefined {
    const play = this.label("play");
    if (play)
      return chroma(play.ink) < 30 && Math.abs(luma(play.ink) - luma(play.paper)) < 100 && chroma(play.paper) < 30
        ? undefined
        : play;
    const lit = this.lines.filter((line) => isStop(line) && chroma(line.paper) > 110);
    return lit.length === 1 ? lit[0] : undefined;
  }

  buttons(): TextLine[] {
    const named = (
      [
        "main",
        "daily",
        "level",
        "challenge",
        "play",
        "continue",
        "nextLevel",
        "restartLevel",
        "cancel",
        "collect",
        "retry",
      ] as const
    ).flatMap((key) => this.label(key) ?? []);
    return this.lines.filter(
      (line) =>
        named.includes(line) ||
        (line.plate && line.confidence > LEAST_BUTTON_CONFIDENCE && /\p{L}{2}/u.test(line.text)) ||
        (this.name === "event-map" && line === this.eventEntry()),
    );
  }

  /** A won screen has its heading, which may wrap onto a second line, over the picture that was made. */
  #celebrates(key: keyof Labels): boolean {
    return this.lines.some(({ text, box }) => {
      const under = this.lines.find(
        (line) =>
          line.box.y > box.y + box.height * HEADING.nearestLine &&
          line.box.y < box.y + box.height * HEADING.furthestLine &&
          line.box.height > box.height * HEADING.lowestLine,
      );
      const isHeading = says(text, this.labels[key]) || says(`${text} ${under?.text}`, this.labels[key]);
      return isHeading && this.#standsOverButton(box) && hasPictureUnder(this.frame, box);
    });
  }

  /** A heading and its button are centred, as two messages in a chat are not. The button may be yet to come. */
  #standsOverButton(heading: Rect): boolean {
    const button = this.label("continue", "nextLevel", "challenge", "collect")?.box;
    return (
      !button ||
      (button.y > heading.y &&
        Math.abs(centreOf(button).x - centreOf(heading).x) < heading.height * HEADING.mostOffCentre)
    );
  }

  /** A word alone names no screen: adverts say "Play" and "Continue" too. */
  #name(): ScreenName {
    const has = (...keys: (keyof Labels)[]): boolean => this.label(...keys) !== undefined;
    const namesMonth = ({ text }: TextLine): boolean =>
      text.split(/\s+/).some((word) => says(word, this.labels.months));
    if (has("outOfLives")) return "out-of-lives";
    if (has("restartLevel") && has("cancel")) return "restart-sheet";
    const awardTitle = this.label("award") ?? this.lines.find(namesMonth);
    if (has("collect") && awardTitle && this.#standsOverButton(awardTitle.box)) return "award";
    if (this.all.filter((line) => line.dimmed).length > this.lines.length) return "unknown";
    if (this.#celebrates("eventWon")) return "event-won";
    if (this.#celebrates("levelWon")) return "level-won";
    if (this.#celebrates("dailyWon")) return "daily-won";
    if (this.month() && has("daily", "play")) return "calendar";
    if (has("daily") && (has("title") || (has("main") && has("level", "challenge")))) return "home";
    return (this.#countsDown() || this.#hasNumberedStops()) && this.backChevron() ? "event-map" : "unknown";
  }

  #countsDown(): boolean {
    return this.lines.some(
      ({ text, box }) => /\d+ ?[dh] ?\d+ ?[hm]\b/.test(text) && box.y < this.frame.height * HEADER.countdown,
    );
  }

  #hasNumberedStops(): boolean {
    const numbers = this.lines.filter(isStop).map(({ text }) => Number(text));
    return numbers.some((number) => numbers.includes(number + 1) && numbers.includes(number + 2));
  }
}

export async function readMenu(frame: Frame, eyes: Eyes, labels: Labels): Promise<Menu> {
  const lines = await linesOn(frame, eyes, (quick) => new Menu(frame, quick, labels).name !== "unknown");
  return new Menu(frame, lines, labels);
}
