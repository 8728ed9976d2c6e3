// Where a draft lives on disk: kept after each change, so that no Ctrl+C or kill loses it, and saved when asked.
import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { stringify } from "yaml";
import { BotError, UsageError } from "../base/errors.ts";
import { dataFolder, decodeText, MEGABYTE, makePrivateFolder, readBytes, writeWhole } from "../base/files.ts";
import { loadProfile, loadProfileText, type Profile } from "../profile/load.ts";
import { parseYaml } from "../profile/yaml.ts";
import { ChoreFiles, filesNamedIn } from "./chore-files.ts";
import { Draft } from "./draft.ts";
import { withKey } from "./step-text.ts";
import { pluginCode } from "./typescript.ts";

/** What to record: a new chore on a target, or more of a saved one. */
export interface Opening {
  profile?: string;
  target?: string;
  set?: string[];
  /** Which chore of a routine. */
  chore?: string;
  /** It may be saved beside other chores, so its files get numbers that theirs will not have. */
  sharesFolder?: boolean;
}

const PLACEHOLDER = [{ key: "back" }];

export class Workspace {
  /** The file that Save replaces, and what it held when it was last read or written. */
  #saved: { file: string; text: string } | undefined;
  /** The draft's text when nothing was unsaved. */
  #clean: string;
  readonly #unsavedFile: string;

  private constructor(
    readonly draft: Draft,
    readonly files: ChoreFiles,
    private readonly opened?: { file: string; text: string },
  ) {
    this.#saved = opened;
    this.#clean = draft.text;
    this.#unsavedFile = join(files.folder, `unsaved-${Date.now()}.yaml`);
  }

  /** With the profile that sets up the game's session. */
  static async open({
    profile: name,
    target,
    set = [],
    chore,
    sharesFolder,
  }: Opening): Promise<{ workspace: Workspace; profile: Profile }> {
    if (name) {
      const profile = await loadProfile(name, set);
      const { file, folder, text } = profile.source;
      const names = Object.keys(profile.data.chores ?? {});
      if (names.length && !names.includes(chore ?? ""))
        throw new UsageError(`${file} is a routine. Add --chore with one of ${names.join(", ")}.`);
      if (!names.length && !profile.data.steps)
        throw new UsageError(`${file} has no steps to edit. Record a new chore with --target.`);
      return {
        workspace: new Workspace(new Draft(file, text, names.length ? chore : undefined), new ChoreFiles(folder), {
          file,
          text,
        }),
        profile,
      };
    }
    if (!target) throw new UsageError("Give --target, or a chore to edit, as in: bot record --target practice");
    const profile = await loadProfileText(stringify({ version: 1, target, steps: PLACEHOLDER }), "profile.yaml", set);
    const { steps: _, ...settings } = profile.source.value;
    await makePrivateFolder(join(dataFolder(), "drafts"));
    const folder = await mkdtemp(join(dataFolder(), "drafts", "chore-"));
    return {
      workspace: new Workspace(
        new Draft(join(folder, "profile.yaml"), stringify(settings)),
        new ChoreFiles(folder, sharesFolder ? randomInt(1, 10_000) * 100 : 1),
      ),
      profile,
    };
  }

  get savedFile(): string | undefined {
    return this.#saved?.file;
  }

  get hasUnsavedChanges(): boolean {
    return this.draft.text !== this.#clean;
  }

  /** Comes after each change. */
  async keep(): Promise<void> {
    if (this.hasUnsavedChanges) await writeWhole(this.#unsavedFile, this.draft.text);
    else await rm(this.#unsavedFile, { force: true });
  }

  /** Over the file that was opened or last saved. Gives its path. */
  async save(): Promise<string> {
    if (!this.#saved) throw new BotError("usage", "Give the chore a name to save it under.");
    const { file, text } = this.#saved;
    if (existsSync(file) && decodeText(await readBytes(file, MEGABYTE)) !== text)
      throw new BotError(
        "changed",
        `${file} has been changed elsewhere, and was left as it is. Save under another name.`,
      );
    return this.#write(file);
  }

  /** With its templates and evidence beside it. By default the only file that it replaces is its own. */
  async saveAs(file: string, existing?: "replace" | "refuse"): Promise<string> {
    const isOwn = this.#saved && resolve(file) === resolve(this.#saved.file);
    if (isOwn && existing !== "refuse") return this.save();
    if (existsSync(file) && existing !== "replace")
      throw new BotError("exists", `${file} exists, and was left as it is. Choose another name.`);
    return this.#write(file);
  }

  /** As a plugin and its profile, in a new folder. */
  async export(folder: string): Promise<string> {
    this.#requireSteps();
    if (existsSync(folder))
      throw new BotError("exists", `${folder} exists, and was left as it is. Choose another name.`);
    const steps = this.draft.rows.map(({ step }) => step);
    const code = await pluginCode(folder, steps, this.files.folder);
    await makePrivateFolder(folder);
    await this.files.copyTo(folder, filesNamedIn(parseYaml(this.draft.text, folder).value));
    await writeWhole(join(folder, "plugin.ts"), code);
    const profile = withKey(withKey(this.draft.text, "steps", undefined), "plugin", "./plugin.ts");
    await writeWhole(join(folder, "profile.yaml"), `${profile}\n`);
    this.#clean = this.draft.text;
    return `${folder}/profile.yaml`;
  }

  /** Gives the file that holds what was not saved, if anything was not. */
  async close(unsaved: "keep" | "discard" = "keep"): Promise<string | undefined> {
    const isKept = unsaved === "keep" && this.hasUnsavedChanges;
    await (isKept ? this.keep() : rm(this.#unsavedFile, { force: true }));
    if (!isKept && !this.opened) await rm(this.files.folder, { recursive: true, force: true });
    const texts = [isKept ? this.draft.text : "{}", this.opened?.text ?? "{}", this.#saved?.text ?? "{}"];
    await this.files.removeUnused(texts.flatMap((text) => filesNamedIn(parseYaml(text, "The chore").value)));
    return isKept ? this.#unsavedFile : undefined;
  }

  #requireSteps(): void {
    if (!this.draft.rows.length) throw new BotError("usage", "There is no step to save yet. Play the game first.");
    this.draft.requireAccepted();
  }

  async #write(file: string): Promise<string> {
    this.#requireSteps();
    const { text } = this.draft;
    await makePrivateFolder(dirname(file));
    if (resolve(dirname(file)) !== resolve(this.files.folder))
      await this.files.copyTo(dirname(file), filesNamedIn(parseYaml(text, file).value));
    // A plugin or an included file that it names may not be there.
    await loadProfileText(text, file);
    await writeWhole(file, text);
    this.#saved = { file, text };
    this.#clean = text;
    await this.keep();
    return file;
  }
}
