import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import type { Eyes } from "../recognition/eyes.ts";

/** Why a locator found nothing. */
export class Miss {
  constructor(readonly why: string) {}
}

/** A locator's answer when it finds nothing. `why` shows in timeouts and traces. */
export function miss(why: string): Miss {
  return new Miss(why);
}

/** The miss of a guard: the thing shows, and must not be tapped. */
export class Refusal extends Miss {
  constructor(
    why: string,
    /** The lines of a profile that would allow the tap. */
    readonly allowedBy?: string,
  ) {
    super(why);
  }
}

/** The thing may be in either of these places, so it is neither there nor absent. */
export class Undecided extends Miss {
  constructor(
    why: string,
    readonly places: Rect[],
  ) {
    super(why);
  }
}

export function refusal(why: string, allowedBy?: string): Miss {
  return new Refusal(why, allowedBy);
}

/** Tells a locator's miss from what it found. */
export function isMiss(finding: unknown): finding is Miss {
  return finding instanceof Miss;
}

type Finding<T> = T | Miss | undefined;

/** A lazy description of something on screen. Its answer is kept, so it must depend only on the frame and eyes. */
export interface Locator<T extends object = object> {
  readonly description: string;
  find(frame: Frame, eyes: Eyes): Promise<T | Miss>;
}

/** Makes a locator of any function of a frame. Give its result a `box`, and a match can be tapped. */
export function locator<T extends object>(
  description: string,
  find: (frame: Frame, eyes: Eyes) => Finding<T> | Promise<Finding<T>>,
): Locator<T> {
  const known = new WeakMap<Frame, { eyes: Eyes; found: T | Miss }>();
  return {
    description,
    async find(frame, eyes) {
      const kept = known.get(frame);
      if (kept && kept.eyes === eyes) return kept.found;
      const found = (await find(frame, eyes)) ?? miss("not on screen");
      known.set(frame, { eyes, found });
      return found;
    },
  };
}

type FoundBy<L> = L extends Locator<infer T> ? T : never;

/** The first of these that is on screen. */
export function either<const Ls extends Locator[]>(...options: Ls): Locator<FoundBy<Ls[number]>> {
  return locator<FoundBy<Ls[number]>>(
    options.map(({ description }) => description).join(" or "),
    async (frame, eyes) => {
      const misses: Miss[] = [];
      for (const option of options) {
        const found = await option.find(frame, eyes);
        if (!(found instanceof Miss)) return found as never;
        misses.push(found);
      }
      return misses.find((found) => found instanceof Refusal) ?? miss(misses.map(({ why }) => why).join("; "));
    },
  );
}

/** The first, but only while the others are on screen too. */
export function together<T extends object>(subject: Locator<T>, ...others: Locator[]): Locator<T> {
  return locator([subject, ...others].map(({ description }) => description).join(" with "), async (frame, eyes) => {
    for (const other of others) {
      const found = await other.find(frame, eyes);
      if (found instanceof Miss) return miss(`${other.description}: ${found.why}`);
    }
    return subject.find(frame, eyes);
  });
}

/** Matches while `subject` is not on screen. */
export function gone(subject: Locator): Locator {
  return locator(`no ${subject.description}`, async (frame, eyes) =>
    (await subject.find(frame, eyes)) instanceof Miss ? {} : miss("still on screen"),
  );
}
