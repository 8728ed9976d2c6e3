import { BotError, messageOf } from "../base/errors.ts";
import type { Action } from "../flow/bot.ts";
import { loadProfileText } from "../profile/load.ts";
import type { StepData } from "../profile/step-schema.ts";
import { type Path, parseYaml } from "../profile/yaml.ts";
import { stepText, stepTextsIn, withKey, withSteps } from "./step-text.ts";

/** One step, as its editor shows it. */
export interface Row {
  /** It stays with the step as others come and go. */
  readonly id: number;
  readonly text: string;
  readonly step: StepData;
  /** An edit that is no step. Nothing is saved or played while there is one. */
  readonly refused?: { text: string; why: string };
}

interface Content {
  /** The profile's text, whose own steps are out of date. */
  settings: string;
  rows: readonly Row[];
}

/** The place in a file means nothing to one who sees a list of steps. */
export function withoutPlace(message: string): string {
  return message.replace(/^.*\.ya?ml:\d+: ((\w+\.)*?steps\.\d+[.:] ?|step \d+ )?/gm, "");
}

/** A chore that is being recorded or edited. Each change is checked, and can be undone. */
export class Draft {
  /** Goes up with each change. */
  revision = 0;
  /** The row that new steps go before. With none, they go last. */
  insertBefore: number | undefined;
  #content: Content;
  readonly #earlier: Content[] = [];
  readonly #chorePath: Path;
  #lastId = 0;

  /** Its paths start at the folder of `file`. In a routine, `chore` says whose steps these are. */
  constructor(
    private readonly file: string,
    settings: string,
    private readonly chore?: string,
  ) {
    this.#chorePath = chore === undefined ? [] : ["chores", chore];
    this.#content = {
      settings,
      rows: stepTextsIn(settings, [...this.#chorePath, "steps"]).map((text) => this.#rowOf(text)),
    };
  }

  get rows(): readonly Row[] {
    return this.#content.rows;
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  /** The row that a new step would follow. */
  get previous(): Row | undefined {
    return this.rows[this.#insertionIndex - 1];
  }

  /** The whole profile, with the last good text of each step. */
  get text(): string {
    return this.#textWith(this.rows.map(({ text }) => text));
  }

  /** The profile's own keys. */
  get settings(): Record<string, unknown> {
    return parseYaml(this.#content.settings, this.file).value as Record<string, unknown>;
  }

  /** The chore's own schedule. */
  get every(): unknown {
    return this.#chorePath.reduce((tree, key) => Object(tree[String(key)]), this.settings).every;
  }

  setEvery(every: unknown): void {
    this.#change({ settings: withKey(this.#content.settings, [...this.#chorePath, "every"], every) });
  }

  /** The actions of these steps, checked as those of any profile are. */
  async load(steps: readonly string[]): Promise<Action[]> {
    const { chores } = await loadProfileText(this.#textWith(steps), this.file).catch((error: unknown) => {
      throw Object.assign(error as Error, { message: withoutPlace(messageOf(error)) });
    });
    return (chores.find(({ name }) => name === this.chore) ?? chores[0]).steps;
  }

  rowWith(id: number): Row {
    const row = this.rows.find((other) => other.id === id);
    if (row) return row;
    throw new BotError("usage", "That step has been deleted.");
  }

  /** Throws if one of the rows shows an edit that was refused. */
  requireAccepted(rows: readonly Row[] = this.rows): void {
    const row = rows.find(({ refused }) => refused);
    if (row) throw new BotError("usage", `Step ${this.rows.indexOf(row) + 1} is not valid. Correct it, or delete it.`);
  }

  /** Adds steps at the insertion point, in place of the rows `replacing`. Gives their ids. */
  add(steps: readonly StepData[], replacing: readonly number[] = []): number[] {
    const added = steps.map((step) => this.#rowOf(stepText(step)));
    const rows = this.rows.toSpliced(this.#insertionIndex, 0, ...added);
    this.#change({ rows: rows.filter(({ id }) => !replacing.includes(id)) });
    return added.map(({ id }) => id);
  }

  /** Gives why it was refused, if it was. The row then shows the refused text until it is corrected. */
  async edit(id: number, typed: string): Promise<string | undefined> {
    const row = this.rowWith(id);
    const text = typed.replace(/^(\s*)- /, "$1  ");
    const edited = await this.#checked(text).then(
      (): Row => ({ ...this.#rowOf(text), id }),
      (error: unknown): Row => ({ ...row, refused: { text: typed, why: messageOf(error) } }),
    );
    this.#change({ rows: this.rows.map((other) => (other.id === id ? edited : other)) });
    return edited.refused?.why;
  }

  /** Sets or removes keys of a step, and keeps its comments. */
  setKeys(id: number, keys: Record<string, unknown>): Promise<string | undefined> {
    const row = this.rowWith(id);
    this.requireAccepted([row]);
    return this.edit(
      id,
      Object.entries(keys).reduce((text, [key, value]) => withKey(text, key, value), row.text),
    );
  }

  setSetting(key: string, value: unknown): void {
    this.#change({ settings: withKey(this.#content.settings, key, value) });
  }

  remove(id: number): void {
    const row = this.rowWith(id);
    this.#change({ rows: this.rows.filter((other) => other !== row) });
  }

  move(id: number, by: number): void {
    const row = this.rowWith(id);
    const index = Math.max(0, this.rows.indexOf(row) + by);
    this.#change({ rows: this.rows.filter((other) => other !== row).toSpliced(index, 0, row) });
  }

  undo(): void {
    this.#content = this.#earlier.pop() ?? this.#content;
    this.revision++;
  }

  /** Makes all that `work` changes one change to undo. */
  async asOneChange<T>(work: () => Promise<T>): Promise<T> {
    const depth = this.#earlier.length;
    try {
      return await work();
    } finally {
      this.#earlier.splice(depth + 1);
    }
  }

  get #insertionIndex(): number {
    const index = this.rows.findIndex(({ id }) => id === this.insertBefore);
    return index < 0 ? this.rows.length : index;
  }

  async #checked(text: string): Promise<void> {
    const { value } = parseYaml(text, "The step");
    if (typeof value !== "object" || !value) throw new BotError("usage", 'Write a step such as "tap: Shop".');
    // An earlier step may read a number that this one names.
    await this.load([...this.rows.flatMap((row) => (row.step.read ? row.text : [])), text]);
  }

  #textWith(steps: readonly string[]): string {
    return withSteps(this.#content.settings, [...this.#chorePath, "steps"], steps);
  }

  #rowOf(text: string): Row {
    return { id: ++this.#lastId, text, step: parseYaml(text, "The step").value as StepData };
  }

  #change(changes: Partial<Content>): void {
    this.#earlier.push(this.#content);
    this.#content = { ...this.#content, ...changes };
    this.revision++;
  }
}
