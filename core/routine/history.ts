// What each run of each chore came to. A file for each, written as it starts, so that a kill loses none.
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { dataFolder, makePrivateFolder, timestamp, writeWhole } from "../base/files.ts";
import { isLocked } from "../base/lock.ts";
import { jobLockOf } from "./run-store.ts";

const HISTORY_VERSION = 1;
const [MOST_ENTRIES, MOST_MESSAGES, LONGEST_MESSAGE] = [2000, 200, 2000];

const entrySchema = z.object({
  version: z.literal(HISTORY_VERSION),
  /** Its whole path. */
  profile: z.string(),
  chore: z.string(),
  target: z.string(),
  startedAt: z.iso.datetime(),
  /** There is none while it runs. */
  outcome: z.enum(["done", "failed", "cancelled"]).optional(),
  log: z.array(z.string()),
  seconds: z.number().optional(),
  completed: z.int().optional(),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
  frameFile: z.string().optional(),
  traceFile: z.string().optional(),
});

type Entry = z.output<typeof entrySchema>;
export type HistoryEntry = Entry & Required<Pick<Entry, "outcome">>;

const folder = (): string => join(dataFolder(), "history");

/** Oldest first. */
async function fileNames(): Promise<string[]> {
  return (await readdir(folder()).catch(() => [])).filter((name) => /^\d{4}-.*\.json$/.test(name)).sort();
}

let written = 0;

/** One run of one chore, as it goes. */
export class HistoryWriter {
  readonly #file = join(folder(), `${timestamp()}-${process.pid}-${String(written++).padStart(4, "0")}.json`);
  readonly #entry: Entry;
  #writing: Promise<unknown>;

  /** `onFailure` hears once if the history cannot be written, which stops no run. */
  constructor(
    job: Pick<Entry, "profile" | "chore" | "target">,
    private onFailure: ((error: unknown) => void) | undefined,
  ) {
    this.#entry = { version: HISTORY_VERSION, ...job, startedAt: new Date().toISOString(), log: [] };
    this.#writing = makePrivateFolder(folder()).catch(() => undefined);
  }

  log(message: string): void {
    this.#entry.log = [...this.#entry.log, message.slice(0, LONGEST_MESSAGE)].slice(-MOST_MESSAGES);
    void this.save();
  }

  async save(): Promise<void> {
    this.#writing = this.#writing
      .then(() => writeWhole(this.#file, JSON.stringify(this.#entry)))
      .catch((error: unknown) => {
        const tell = this.onFailure;
        this.onFailure = undefined;
        tell?.(error);
      });
    await this.#writing;
  }

  async end(ending: Pick<HistoryEntry, "outcome" | "completed" | "error" | "frameFile" | "traceFile">): Promise<void> {
    Object.assign(this.#entry, ending, { seconds: (Date.now() - Date.parse(this.#entry.startedAt)) / 1000 });
    await this.save();
    for (const name of (await fileNames()).slice(0, -MOST_ENTRIES)) await rm(join(folder(), name), { force: true });
  }
}

const KILLED = { code: "killed", message: "The run ended without a word. It was killed, or its computer stopped." };

/** The runs that have ended, oldest first. `unreadable` are the files of a later version, or damaged ones. */
export async function readHistory(profile?: string): Promise<{ entries: HistoryEntry[]; unreadable: string[] }> {
  const [all, unreadable]: [Entry[], string[]] = [[], []];
  for (const file of (await fileNames()).map((name) => join(folder(), name))) {
    try {
      all.push(entrySchema.parse(JSON.parse(await readFile(file, "utf8"))));
    } catch {
      unreadable.push(file);
    }
  }
  const entries: HistoryEntry[] = [];
  for (const entry of all.filter((one) => profile === undefined || one.profile === profile)) {
    const isLatest = (): boolean =>
      all.findLast((one) => one.profile === entry.profile && one.target === entry.target) === entry;
    if (entry.outcome) entries.push({ ...entry, outcome: entry.outcome });
    else if (!isLatest() || !(await isLocked(jobLockOf(entry))))
      entries.push({ ...entry, outcome: "failed", error: KILLED, log: [...entry.log, KILLED.message] });
  }
  return { entries, unreadable };
}
