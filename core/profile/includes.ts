// A profile together with the files that it includes.
import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { outlineSchema, type ProfileOutline } from "./schema.ts";
import { ProfileSource } from "./source.ts";

/** One file. Its steps and rules are not checked yet, since they may name variables. */
export interface ProfilePart {
  source: ProfileSource;
  outline: ProfileOutline;
}

const MOST_FILES = 50;

/** Each file once, and after all that it includes, so that its own names win. The profile comes last. */
export async function partsOf(main: ProfileSource, beforeOpening?: (file: string) => void): Promise<ProfilePart[]> {
  const parts = new Map<string, ProfilePart>();
  const idOf = (file: string): string => (existsSync(file) ? realpathSync(file) : file);
  async function add(source: ProfileSource, includers: string[]): Promise<void> {
    const outline = source.parse(outlineSchema, source.value);
    const chain = [...includers, source.file];
    for (const [i, name] of [outline.include ?? []].flat().entries()) {
      const file = isAbsolute(name) ? name : join(dirname(source.file), name);
      const refuse = (why: string): Error => source.problem(["include", i], why);
      beforeOpening?.(file);
      if (!existsSync(file)) throw refuse(`there is no file ${file}. The path is relative to the profile.`);
      if (chain.some((other) => idOf(other) === idOf(file)))
        throw refuse(`the includes go round in a circle: ${[...chain, file].join(" includes ")}. Remove one.`);
      if (parts.size + chain.length > MOST_FILES) throw refuse(`a profile may include ${MOST_FILES} files at most.`);
      if (!parts.has(idOf(file))) await add(await ProfileSource.open(file, [], main), chain);
    }
    parts.set(idOf(source.file), { source, outline });
  }
  await add(main, []);
  return [...parts.values()];
}

/** Every value of a key, however deep. A plugin's options are its own affair. */
export function valuesUnder(tree: unknown, wanted: string): unknown[] {
  if (typeof tree !== "object" || !tree) return [];
  return Object.entries(tree).flatMap(([key, value]) => {
    if (["options", "vars", "with"].includes(key)) return [];
    return [...(key === wanted ? [value] : []), ...valuesUnder(value, wanted)];
  });
}
