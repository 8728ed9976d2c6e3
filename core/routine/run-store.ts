import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { z } from "zod";
import { BotError } from "../base/errors.ts";
import { dataFolder, MEGABYTE, makePrivateFolder, readBytes, writeWhole } from "../base/files.ts";
import { waitForLock } from "../base/lock.ts";
import type { Store } from "../base/store.ts";
import { type ChoreState, choreStateSchema } from "./schedule.ts";

const STORE_VERSION = 1;
const MAX_STORE_BYTES = MEGABYTE / 4;

const contentSchema = z.looseObject({
  version: z.literal(STORE_VERSION),
  /** When a profile's only job was last done. */
  doneAt: z.iso.datetime().optional(),
  /** By name. A profile's only job has the empty one. */
  chores: z.record(z.string(), choreStateSchema).optional(),
  values: z.custom<Record<string, unknown>>((value) => typeof value === "object" && value !== null),
});
type Content = z.output<typeof contentSchema>;

/** Whose store it is. */
export interface Owner {
  profile: string;
  target: string;
}

function fileOf({ profile, target }: Owner): string {
  const digest = createHash("sha1")
    .update(`${resolve(profile)}\n${target}`)
    .digest("hex")
    .slice(0, 12);
  return join(dataFolder(), `${parse(profile).name.slice(0, 60)}-${digest}.json`);
}

/** What one run of a profile on a target holds for as long as it runs. */
export function jobLockOf(owner: Owner): string {
  return `the job of ${fileOf(owner)}`;
}

/** Undefined if it is not JSON. */
function jsonIn(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

/** A run's store, and how its chores stand. With no owner, or `isReadOnly`, changes last only for the run. */
export class RunStore implements Store {
  readonly file: string | undefined;
  #unsaved: Content | undefined;

  constructor(
    private readonly owner?: Owner,
    private readonly isReadOnly: boolean = false,
  ) {
    this.file = owner && fileOf(owner);
  }

  async get<T>(key: string): Promise<T | undefined> {
    const { values } = await this.#read();
    return Object.hasOwn(values, key) ? (structuredClone(values[key]) as T) : undefined;
  }

  async set(key: string, value: unknown): Promise<void> {
    await this.update(key, () => value);
  }

  async update<T>(key: string, change: (value: T | undefined) => T): Promise<T> {
    const { values } = await this.#change((content) => {
      const old = Object.hasOwn(content.values, key) ? (content.values[key] as T) : undefined;
      return { ...content, values: { ...content.values, [key]: change(old) } };
    });
    return values[key] as T;
  }

  async choreState(name = ""): Promise<ChoreState | undefined> {
    const { chores = {}, doneAt } = await this.#read();
    if (Object.hasOwn(chores, name)) return chores[name];
    return doneAt && !name ? { at: doneAt, isDone: true, tries: 1, journal: [] } : undefined;
  }

  async setChoreState(name: string | undefined, state: ChoreState): Promise<void> {
    const doneAt = !name && state.isDone ? { doneAt: state.at } : {};
    await this.#change((content) => ({ ...content, ...doneAt, chores: { ...content.chores, [name ?? ""]: state } }));
  }

  async #read(): Promise<Content> {
    const { file } = this;
    if (this.#unsaved) return this.#unsaved;
    if (!file || !existsSync(file)) return { version: STORE_VERSION, ...this.owner, values: {} };
    const { data } = contentSchema.safeParse(jsonIn(await readBytes(file, 64 * MEGABYTE)));
    if (data) return data;
    throw new BotError(
      "bad-store",
      `${file} is not a version ${STORE_VERSION} store, and was left as it is. Update Tapwright, or delete it to start afresh.`,
    );
  }

  async #change(change: (content: Content) => Content): Promise<Content> {
    const file = this.isReadOnly ? undefined : this.file;
    const release = file ? await waitForLock(`the store ${file}`) : undefined;
    try {
      const content = change(await this.#read());
      const json = JSON.stringify(content);
      if (Buffer.byteLength(JSON.stringify(content.values)) > MAX_STORE_BYTES)
        throw new BotError(
          "too-large",
          `The store would pass its limit of ${MAX_STORE_BYTES / 1024} KB, and was left as it was. Keep less in it.`,
        );
      if (file) {
        await makePrivateFolder(dirname(file));
        await writeWhole(file, json);
      } else this.#unsaved = JSON.parse(json);
      return JSON.parse(json);
    } finally {
      release?.();
    }
  }
}
