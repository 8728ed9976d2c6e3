// The templates and the evidence that lie beside a recorded profile.
import { existsSync, readFileSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { dirname, isAbsolute, join, normalize } from "node:path";
import { BotError } from "../base/errors.ts";
import { makePrivateFolder, writeWhole } from "../base/files.ts";
import type { Frame } from "../base/frame.ts";
import { evidenceFileOf } from "../profile/locators.ts";
import { EVIDENCE_VERSION, type Evidence, screenFileOf } from "../screen/evidence/format.ts";
import { saveImage } from "../vision/image-file.ts";

/** The files in a profile's own folder that its locators name. */
export function filesNamedIn(tree: unknown): string[] {
  if (typeof tree !== "object" || !tree) return [];
  return Object.entries(tree).flatMap(([key, value]) => {
    if (key === "evidence" && typeof value === "number")
      return [evidenceFileOf(value), screenFileOf(evidenceFileOf(value))];
    if (key !== "image" || typeof value !== "string") return filesNamedIn(value);
    return isAbsolute(value) || normalize(value).startsWith("..") ? [] : value;
  });
}

/** Adds files to a profile's folder, and never replaces one. */
export class ChoreFiles {
  readonly #added = new Set<string>();

  constructor(
    readonly folder: string,
    private readonly firstNumber = 1,
  ) {}

  /** Gives its path, as a step names it. */
  async addTemplate(template: Frame): Promise<string> {
    const pathOf = (id: number): string => `templates/${id}.png`;
    const path = pathOf(await this.#freeNumber(pathOf));
    await saveImage(template, this.#claim(path));
    return path;
  }

  /** Gives its number, as a step names it. */
  async addEvidence(evidence: Omit<Evidence, "version">, screen: Frame): Promise<number> {
    const id = await this.#freeNumber(evidenceFileOf);
    const rounded = (_: string, value: unknown): unknown =>
      typeof value === "number" ? Number(value.toFixed(2)) : value;
    await saveImage(screen, this.#claim(screenFileOf(evidenceFileOf(id))));
    await writeWhole(
      this.#claim(evidenceFileOf(id)),
      JSON.stringify({ version: EVIDENCE_VERSION, ...evidence }, rounded),
    );
    return id;
  }

  /** Copies nothing if that folder has another file under one of the names. */
  async copyTo(folder: string, paths: readonly string[]): Promise<void> {
    const present = paths.filter((path) => existsSync(join(this.folder, path)));
    const isTaken = (path: string): boolean =>
      existsSync(join(folder, path)) && !readFileSync(join(folder, path)).equals(readFileSync(join(this.folder, path)));
    const taken = present.find(isTaken);
    if (taken) throw new BotError("exists", `${join(folder, taken)} is another chore's. Save in a folder of its own.`);
    for (const path of present) {
      await makePrivateFolder(dirname(join(folder, path)));
      await copyFile(join(this.folder, path), join(folder, path));
    }
  }

  /** Removes what was added here, and is not among `kept`. */
  async removeUnused(kept: readonly string[]): Promise<void> {
    for (const path of this.#added) if (!kept.includes(path)) await rm(join(this.folder, path), { force: true });
  }

  async #freeNumber(pathOf: (id: number) => string): Promise<number> {
    await makePrivateFolder(dirname(join(this.folder, pathOf(1))));
    let id = this.firstNumber;
    while (existsSync(join(this.folder, pathOf(id)))) id++;
    return id;
  }

  #claim(path: string): string {
    this.#added.add(path);
    return join(this.folder, path);
  }
}
