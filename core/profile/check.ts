import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../base/errors.ts";
import { RELATIONS } from "../screen/relations.ts";
import { loadImage } from "../vision/image-file.ts";
import { says } from "../vision/text/wording.ts";
import type { Profile } from "./load.ts";
import type { LocatorData } from "./locator-schema.ts";
import type { RuleData } from "./schema.ts";
import type { Path } from "./yaml.ts";

type Placed = [path: Path, rule: RuleData];

/** Whenever `later` is on screen, so is `earlier`. */
function covers(earlier: LocatorData, later: LocatorData): boolean {
  const isNarrowed = Object.keys(earlier).some((key) => key === "nth" || key in RELATIONS);
  if (isNarrowed) return isDeepStrictEqual(earlier, later);
  if (earlier.region && !isDeepStrictEqual(earlier.region, later.region)) return false;
  if (earlier.text !== undefined && later.text !== undefined)
    return [later.text]
      .flat()
      .every((phrase) => says(String(phrase).replaceAll("#", "987"), [earlier.text].flat().map(String)));
  return isDeepStrictEqual({ ...earlier, region: undefined }, { ...later, region: undefined });
}

/** Every locator's picture, however deep in neighbours and steps. A plugin's options are its own affair. */
function imagesIn(tree: unknown, path: Path): [Path, string][] {
  if (typeof tree !== "object" || !tree) return [];
  return Object.entries(tree).flatMap(([key, value]): [Path, string][] => {
    if (key === "image" && typeof value === "string") return [[[...path, key], value]];
    return ["options", "vars", "with", "flows", "chores", "steps", "else"].includes(String(key))
      ? []
      : imagesIn(value, [...path, key]);
  });
}

/** What a profile that loads could still never do. */
export async function problemsIn({ source, data, steps }: Profile): Promise<string[]> {
  const problems: string[] = [];
  const report = (path: Path, message: string): void => {
    problems.push(source.problem(path, message).message);
  };
  const place = (path: Path, rule: RuleData): Placed => {
    const text = rule.when.text === undefined ? undefined : source.phrases(rule.when.text, [...path, "when", "text"]);
    return [path, { ...rule, when: { ...rule.when, text } }];
  };
  const placed = (rules: Record<string, RuleData> | undefined, path: Path): Placed[] =>
    source.inOrder(rules ?? {}, path).map(([name, rule]) => place([...path, name], rule));
  const interrupts = (data.interrupts ?? []).map((rule, i) => place(["interrupts", i], rule));
  const machines = new Map(
    Object.entries(data.machines ?? {}).map(([name, rules]) => [name, placed(rules, ["machines", name])]),
  );
  const groups = [interrupts, placed(data.states, ["states"]), ...machines.values()];
  for (const rules of groups) {
    for (const [i, [path, rule]] of rules.entries()) {
      const first = [...(rules === interrupts ? [] : interrupts), ...rules.slice(0, i)].find(([, other]) =>
        covers(other.when, rule.when),
      );
      if (first)
        report(
          path,
          `is unreachable, because ${first[0].join(".")} always matches first. Reorder them, or make them differ.`,
        );
    }
  }
  for (const { source: own, path: at, step } of [{ source, path: [], step: data }, ...steps])
    for (const [path, file] of imagesIn(step, at))
      await loadImage(resolve(own.folder, file)).catch((error) =>
        problems.push(own.problem(path, messageOf(error)).message),
      );
  const isOnlyOne = machines.size === 1 && !data.plugin && !data.states;
  const used = new Set([
    data.machine,
    ...steps.map(({ step }) => step.machine),
    ...[...groups[0], ...groups[1]].map(([, rule]) => rule.run),
  ]);
  for (const name of used) for (const [, rule] of machines.get(name ?? "") ?? []) used.add(rule.run);
  for (const name of machines.keys())
    if (!used.has(name) && !isOnlyOne)
      report(
        ["machines", name],
        'is unreachable, because nothing runs it. Name it in "machine", "steps" or a state\'s "run".',
      );
  const ownSteps = steps.filter(({ path }) => path.length === 2).map(({ step }) => step);
  ownSteps.slice(0, -1).forEach((step, i) => {
    const neverFinishes = !step.plugin && machines.get(step.machine ?? "")?.every(([, rule]) => !rule.finish);
    if (!step.count && (neverFinishes || (step.repeat === true && !step.until && !step.if)))
      report(
        ["steps", i + 1],
        'is unreachable, because the step before never ends. Give that a "count", an "until" or a state with "finish".',
      );
  });
  return [...new Set(problems)];
}

/** Words that a space and a # end. After two spaces, it is taken for a comment. */
const CUT_TEXT =
  /^[^#]*\b(?:text|tap|tapEach|longPress|rightClick|waitFor|scrollUntil|if|not|until|expect|log): +([^"'{[#\s][^#]*?)(?<! ) (#.*)$/;

/** What is allowed, and seldom meant. */
export function warningsIn({ source }: Profile): string[] {
  return source.text.split("\n").flatMap((line, i) => {
    const [, zone] = line.match(/\b(Etc\/GMT[+-][1-9]\d?)/) ?? [];
    if (zone)
      return `${source.file}:${i + 1}: warning: the sign of ${zone} is the opposite of UTC's. Write it as UTC+8 or UTC-8.`;
    const [, words, rest] = line.match(CUT_TEXT) ?? [];
    if (!words) return [];
    return `${source.file}:${i + 1}: warning: YAML cuts this text to "${words}", since # starts a comment. If the # stands for a number, write "${words} ${rest.trim()}" in quotes.`;
  });
}
