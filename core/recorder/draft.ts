import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Document, isCollection, stringify, visit } from "yaml";
import { BotError, messageOf } from "../base/errors.ts";
import { writeWhole } from "../base/files.ts";
import type { Frame } from "../base/frame.ts";
import { loadProfile, type Profile } from "../profile/load.ts";
import type { StepData } from "../profile/step-schema.ts";
import { parseYaml } from "../profile/yaml.ts";
import { saveImage } from "../vision/image-file.ts";
import { pluginCode } from "./typescript.ts";

/** Each value of a step on one line, as people write them. */
function asYaml(value: object, flowFromDepth: number): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, (_, node, path) => {
    if (isCollection(node) && path.filter(isCollection).length >= flowFromDepth) node.flow = true;
  });
  return document.toString({ lineWidth: 0 });
}

export const stepText = (step: StepData): string => asYaml(step, 1).trim();

/** Recorded steps and their templates, kept in a scratch folder until they are saved. */
export class Draft {
  steps: StepData[] = [];
  readonly #templates: string[] = [];
  #settings: Record<string, unknown>;

  private constructor(
    private readonly folder: string,
    target: string,
  ) {
    this.#settings = { version: 1, target };
  }

  /** With the profile that its target and `--set` make. */
  static async open(target: string, set: string[]): Promise<{ draft: Draft; profile: Profile }> {
    const draft = new Draft(await mkdtemp(join(tmpdir(), "tapwright-record-")), target);
    const profile = await draft.load([{ key: "back" }], set).catch(async (error: unknown) => {
      await draft.discard();
      throw error;
    });
    const { steps: _, ...settings } = profile.source.value;
    draft.#settings = settings;
    return { draft, profile };
  }

  /** These steps as a profile, checked as any other is. */
  async load(steps: unknown[], set: string[] = []): Promise<Profile> {
    const file = join(this.folder, "draft.yaml");
    await writeWhole(file, stringify({ ...this.#settings, steps }));
    return loadProfile(file, set).catch((error: unknown) => {
      throw Object.assign(error as Error, { message: withoutPlace(messageOf(error)) });
    });
  }

  async parseStep(text: string): Promise<StepData> {
    const written = parseYaml(text.replace(/^\s*- /, "  "), "The step").value;
    return ((await this.load([written])).data.steps as StepData[])[0];
  }

  /** Gives its path, as a step names it. */
  async addTemplate(template: Frame): Promise<string> {
    const path = `templates/${this.#templates.length + 1}.png`;
    await mkdir(join(this.folder, "templates"), { recursive: true });
    await saveImage(template, join(this.folder, path));
    this.#templates.push(path);
    return path;
  }

  /** Into a new folder of this name. Gives the profile's path. */
  async save(name: string, as: "profile" | "typescript"): Promise<string> {
    if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,60}$/u.test(name))
      throw new BotError("usage", "Name the bot with letters, digits and dashes only.");
    if (!this.steps.length) throw new BotError("usage", "There is no step to save yet. Click on the game first.");
    if (existsSync(name)) throw new BotError("exists", `${name} exists, and was left as it is. Choose another name.`);
    const code = as === "typescript" ? pluginCode(name, this.steps) : undefined;
    const profile = asYaml({ ...this.#settings, ...(code ? { plugin: "./plugin.ts" } : { steps: this.steps }) }, 3);
    const used = this.#templates.filter((path) => stringify(this.steps).includes(path));
    await mkdir(used.length ? join(name, "templates") : name, { recursive: true });
    for (const path of used) await copyFile(join(this.folder, path), join(name, path));
    if (code) await writeWhole(join(name, "plugin.ts"), code);
    await writeWhole(join(name, "profile.yaml"), profile);
    return `${name}/profile.yaml`;
  }

  discard(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }
}

/** The scratch file means nothing to the author. */
export function withoutPlace(message: string): string {
  return message.replace(/^.*draft\.yaml:\d+: (steps\.0[.:] ?|step 1 )?/gm, "");
}
