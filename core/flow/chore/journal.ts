// What a chore has done in this period, so that a later run repeats nothing that cannot be undone.

/**
 * "screen": it only changed the screen. "made": it did more. "unknown": its gesture was about to be made, and no effect
 * of it was seen. "held" and "failed" are a condition's answers.
 */
export const JOURNAL_OUTCOMES = ["screen", "made", "unknown", "held", "failed"] as const;
export type JournalOutcome = (typeof JOURNAL_OUTCOMES)[number];

export interface JournalEntry {
  /** The same for one step in every run, wherever the step has moved to in its file. */
  key: string;
  /** As an error would name it. */
  step: string;
  outcome: JournalOutcome;
}

export const isIrreversible = ({ outcome }: JournalEntry): boolean => outcome === "made" || outcome === "unknown";
const isAnswer = ({ outcome }: JournalEntry): boolean => outcome === "held" || outcome === "failed";

export class Journal {
  /** How many steps this run has left out, since an earlier one made them. */
  leftOut = 0;
  readonly #entries: JournalEntry[];
  /** Those of earlier runs that this one has not come to yet. */
  readonly #ahead: JournalEntry[];

  /** `write` must have the entries on disk before it resolves. */
  constructor(
    earlier: readonly JournalEntry[],
    private readonly write: (entries: readonly JournalEntry[]) => Promise<void>,
  ) {
    // A condition is asked again unless something came of its answer.
    const last = earlier.findLastIndex(isIrreversible);
    this.#entries = earlier.filter((entry, i) => i < last || !isAnswer(entry)).map((entry) => ({ ...entry }));
    this.#ahead = [...this.#entries];
  }

  get isResumed(): boolean {
    return this.#ahead.length > 0;
  }

  /** The steps of which nobody saw whether they worked. */
  get unknown(): string[] {
    return this.#entries.flatMap(({ outcome, step }) => (outcome === "unknown" ? step : []));
  }

  /** What an earlier run did at this step, in this round of it. */
  takeEarlier(key: string): JournalEntry | undefined {
    const index = this.#ahead.findIndex((entry) => entry.key === key);
    return index < 0 ? undefined : this.#ahead.splice(index, 1)[0];
  }

  /** Gives the entry, whose outcome may then be changed. */
  async add(entry: JournalEntry): Promise<JournalEntry> {
    this.#entries.push(entry);
    await this.save();
    return entry;
  }

  /** For a gesture that was not sent after all. */
  async withdraw(entry: JournalEntry): Promise<void> {
    this.#entries.splice(this.#entries.indexOf(entry), 1);
    await this.save();
  }

  save(): Promise<void> {
    return this.write(this.#entries);
  }
}
