import { existsSync, readdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type core, toJSONSchema, type ZodType } from "zod";
import { messageOf, UsageError } from "../base/errors.ts";
import { decodeText, MEGABYTE, packagePath, readBytes } from "../base/files.ts";
import { suggest } from "../base/suggest.ts";
import type { Units } from "../vision/text/units.ts";
import { profileSchema } from "./schema.ts";
import { type Path, parseYaml, type YamlFile } from "./yaml.ts";

type Tree = Record<PropertyKey, unknown>;
type Written = Pick<YamlFile, "value" | "written">;
type JsonSchema = {
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
  additionalProperties?: JsonSchema;
  anyOf?: JsonSchema[];
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
  propertyNames?: { enum?: string[] };
};

const CUT_TYPING = /^[\s-]*type: +[^"'#\s][^#]*(?<! ) #\S/;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

export function shippedProfiles(): string[] {
  return readdirSync(packagePath("profiles")).flatMap((file) => (file.endsWith(".yaml") ? file.slice(0, -5) : []));
}

/** A file, or else a shipped profile by its name, with or without `profiles/` and `.yaml`. */
export function locateProfile(name: string): string {
  const bare = name.replace(/^(\.[\\/])?profiles[\\/]/, "").replace(/\.yaml$/, "");
  if (existsSync(name) && (name !== bare || !shippedProfiles().includes(bare))) return name;
  if (shippedProfiles().includes(bare)) return packagePath(`profiles/${bare}.yaml`);
  throw new UsageError(
    `There is no profile ${name}. Check the path, or name a shipped one. ${suggest(bare, shippedProfiles())}`,
  );
}

function keysAt(root: JsonSchema, path: Path, schema: JsonSchema | undefined = root): string[] {
  if (schema.$ref) return keysAt(root, path, root.$defs?.[schema.$ref.replace("#/$defs/", "")]);
  if (schema.anyOf) return [...new Set(schema.anyOf.flatMap((option) => keysAt(root, path, option)))];
  if (!path.length) return schema.propertyNames?.enum ?? Object.keys(schema.properties ?? {});
  const inner = schema.properties?.[String(path[0])] ?? schema.items ?? schema.additionalProperties;
  return inner ? keysAt(root, path.slice(1), inner) : [];
}

/** In a union, the option of the right type has the useful complaint. */
function flatten(issue: core.$ZodIssue): core.$ZodIssue[] {
  if (issue.code !== "invalid_union") return [issue];
  const [fitting] = issue.errors
    .filter((issues) =>
      issues.every(({ code, path }) => path.length || (code !== "invalid_type" && code !== "invalid_value")),
    )
    .sort((a, b) => a.length - b.length);
  return fitting
    ? fitting.flatMap(flatten).map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }))
    : [issue];
}

/** What other tools call our keys. */
const OTHER_NAMES: Record<string, string> = {
  ...{ click: "tap", tapOn: "tap", touch: "tap", press: "key", hold: "longPress", scroll: "scrollUntil" },
  ...{ sleep: "wait", delay: "wait", pause: "wait", timeout: "seconds", when: "if", print: "log", text: "type" },
};

/** `alsoValid` are keys that could have been meant, beside the schema's own. */
function explain(issue: core.$ZodIssue, schema: ZodType, alsoValid: (key: string) => string[]): [Path, string][] {
  if (issue.code === "unrecognized_keys") {
    const valid = keysAt(toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as JsonSchema, issue.path);
    return issue.keys.map((key) => [
      [...issue.path, key],
      `unknown key. ${suggest(valid.includes(OTHER_NAMES[key]) ? OTHER_NAMES[key] : key, [...valid, ...(issue.path.length ? [] : alsoValid(key))])}`,
    ]);
  }
  if (issue.code === "invalid_value" && new Set(issue.values.map(String)).size > 1)
    return [[issue.path, `"${issue.input}" is not allowed. ${suggest(String(issue.input), issue.values.map(String))}`]];
  if (issue.input === null) return [[issue.path, "has no value. Give it one, or remove the key."]];
  if (issue.message === "Invalid input")
    return [
      [
        issue.path,
        `${JSON.stringify(issue.input)?.slice(0, 60)} is not a kind of value that it takes. See docs/profiles.md.`,
      ],
    ];
  if (issue.code === "invalid_type" && issue.input === undefined) return [[issue.path, "is missing. Add it."]];
  return [[issue.path, `${issue.message.replace(/^Invalid input: e/, "E")}.`]];
}

/** A profile's text with `--set` applied, which can say where any key came from. */
export class ProfileSource {
  readonly folder: string;
  readonly value: Tree;
  /** Each `--set`, by its key. */
  readonly #set = new Map<string, { assignment: string; yaml: Written }>();

  private constructor(
    readonly file: string,
    private readonly yaml: YamlFile,
    readonly text: string,
    /** The profile that includes this file. */
    private readonly main?: ProfileSource,
  ) {
    this.folder = dirname(resolve(file));
    if (!isTree(yaml.value) || Array.isArray(yaml.value))
      throw new UsageError(`${file}:1: a profile is a set of keys. Start it with "version: 1" and "plugin: <name>".`);
    this.value = yaml.value;
  }

  static async open(name: string, assignments: readonly string[] = [], main?: ProfileSource): Promise<ProfileSource> {
    const file = locateProfile(name);
    const bytes = await readBytes(file, MEGABYTE).catch((error: unknown) => {
      throw new UsageError(messageOf(error));
    });
    return ProfileSource.of(decodeText(bytes), file, assignments, main);
  }

  /** `file` names it in errors, and its folder is where paths start. */
  static of(text: string, file: string, assignments: readonly string[] = [], main?: ProfileSource): ProfileSource {
    try {
      const source = new ProfileSource(file, parseYaml(text, file), text, main);
      source.#refuseCutTyping();
      for (const assignment of assignments) source.#assign(assignment);
      return source;
    } catch (error) {
      throw new UsageError(messageOf(error));
    }
  }

  get units(): Units | undefined {
    return (this.main ?? this).value.units as Units | undefined;
  }

  /** Where the part at `path` was given: in a `--set`, or on a line of the file. */
  placeOf(path: Path): string {
    const key = path.join(".");
    const isWithin = (inner: string, outer: string): boolean => `${inner}.`.startsWith(`${outer}.`);
    const set = [...this.#set].find(([other]) => isWithin(key, other) || isWithin(other, key));
    return set ? `--set ${set[1].assignment}` : `${this.file}:${this.yaml.lineOf(path)}`;
  }

  problem(path: Path, message: string): UsageError {
    const key = path.length ? `${path.join(".")}: ` : "";
    return new UsageError(`${this.placeOf(path)}: ${key}${message}`);
  }

  /** The part at `path` as it was written, in the file or in a `--set`. */
  written(path: Path): unknown {
    const set = [...this.#set].findLast(([key]) => `${path.join(".")}.`.startsWith(`${key}.`));
    return set ? set[1].yaml.written(path.slice(set[0].split(".").length)) : this.yaml.written(path);
  }

  /** The entries of the mapping at `path` in their written order, which an object loses for a key such as 1. */
  inOrder<T>(mapping: Record<string, T>, path: Path): [string, T][] {
    const written = this.written(path);
    const keys = written instanceof Map ? [...written.keys()].map(String) : [];
    const place = (key: string): number => (keys.includes(key) ? keys.indexOf(key) : keys.length);
    return Object.entries(mapping).sort(([a], [b]) => place(a) - place(b));
  }

  /** The phrases at `path`, with a number such as 007 as it was written. */
  phrases(parsed: string | number | (string | number)[], path: Path): string[] {
    const written = [this.written(path)].flat();
    return [parsed].flat().map((phrase, i) => String(Number(written[i]) === phrase ? written[i] : phrase));
  }

  /** Checks the part at `path`, and reports all that is wrong with it at once. */
  parse<T>(schema: ZodType<T>, value: unknown, path: Path = []): T {
    const result = schema.safeParse(value, { reportInput: true });
    if (result.success) return result.data;
    // `--set` takes a key that it does not know for an option.
    const alsoValid = (key: string): string[] =>
      this.#set.has([...path, key].join(".")) ? Object.keys(profileSchema.shape) : [];
    const problems = result.error.issues.flatMap(flatten).flatMap((issue) => explain(issue, schema, alsoValid));
    throw new UsageError(
      problems
        .slice(0, 20)
        .map(([at, message]) => this.problem([...path, ...at], message).message)
        .join("\n"),
    );
  }

  /** Half of a password or a code would be typed without a word. */
  #refuseCutTyping(): void {
    const line = this.text.split("\n").findIndex((text) => CUT_TYPING.test(text));
    if (line >= 0)
      throw new UsageError(
        `${this.file}:${line + 1}: YAML cuts this text short, since # starts a comment. Put the text in quotes, or a space after the # of a comment.`,
      );
  }

  /** A key that the profile itself does not have is one of the plugin's options. */
  #assign(assignment: string): void {
    const [, key, text] = assignment.match(/^([\w-]+(?:\.[\w-]+)*)=(.*)$/s) ?? [];
    if (!key || /(^|\.)(__proto__|constructor|prototype)(\.|$)/.test(key))
      throw new UsageError(`--set ${assignment}: write it as key=value, such as --set labels.play=Jugar.`);
    const steps = key.split(".");
    const isOwnKey = Object.hasOwn(profileSchema.shape, steps[0]);
    const path = isOwnKey ? steps : ["options", ...steps];
    let parent = this.value;
    for (const step of path.slice(0, -1)) {
      if (!isTree(parent[step])) parent[step] = {};
      parent = parent[step] as Tree;
    }
    const isPlainText = !/^([[{"']|(true|false|null|-?\d+(\.\d+)?)$)/.test(text);
    const yaml: Written = isPlainText ? { value: text, written: () => text } : parseYaml(text, `--set ${key}`);
    parent[path[path.length - 1]] = yaml.value;
    this.#set.set(path.join("."), { assignment, yaml });
  }
}
