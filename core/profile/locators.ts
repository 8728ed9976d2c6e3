import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Rect } from "../base/geometry.ts";
import { colour } from "../screen/colour.ts";
import type { Evidence } from "../screen/evidence/format.ts";
import { recordedIf } from "../screen/evidence/recorded.ts";
import { icon } from "../screen/icon.ts";
import { image } from "../screen/image.ts";
import type { Locator } from "../screen/locator.ts";
import { type NumberMatch, number } from "../screen/number.ts";
import type { Placed } from "../screen/placed.ts";
import { point } from "../screen/point.ts";
import { RELATIONS, type RelationName } from "../screen/relations.ts";
import { text } from "../screen/text.ts";
import type { LocatorData, NumberData, PlaceData } from "./locator-schema.ts";
import type { ProfileSource } from "./source.ts";
import type { Path } from "./yaml.ts";

/** What locators need of the profile that they are written in. */
export type LocatorSource = Pick<ProfileSource, "folder" | "units" | "phrases" | "placeOf" | "problem">;

export const RELATION_NAMES = Object.keys(RELATIONS) as RelationName[];

function narrowed<T extends { box: Rect }>(
  source: LocatorSource,
  kind: Placed<T>,
  data: PlaceData,
  path: Path,
): Placed<T> {
  let result = kind;
  for (const name of RELATION_NAMES)
    if (data[name]) result = result[name](locatorFrom(source, data[name], [...path, name]));
  if (data.nth !== undefined) result = result.nth(data.nth);
  return data.offset ? result.offset(data.offset) : result;
}

export function numberFrom(source: LocatorSource, data: NumberData, path: Path): Placed<NumberMatch> {
  return narrowed(source, number({ units: source.units, ...data }), data, path);
}

function kindFrom(source: LocatorSource, data: LocatorData, path: Path): Placed<{ box: Rect }> {
  const { region, threshold, scale } = data;
  if (data.text !== undefined) return text(source.phrases(data.text, [...path, "text"]), { region });
  if (data.colour !== undefined) return colour(data.colour, { region });
  if (data.at) return point(...data.at);
  if (data.icon) return icon(data.icon, { region });
  if (data.number) return numberFrom(source, { region, ...data.number }, [...path, "number"]);
  const file = resolve(source.folder, data.image as string);
  if (!existsSync(file))
    throw source.problem([...path, "image"], `there is no file ${file}. The path is relative to the profile.`);
  return image(file, { region, threshold, scale });
}

export const evidenceFileOf = (id: number): string => `evidence/${id}.json`;

/** Evidence is about the locator that was recorded. Once that is edited, the edit is what counts. */
export function isAbout({ locator }: Evidence, { evidence: _, ...written }: LocatorData): boolean {
  return isDeepStrictEqual(locator, written);
}

/** A locator, with its evidence if it has any. */
export function targetFrom(
  source: LocatorSource,
  data: LocatorData | string | number,
  path: Path,
): Locator<{ box: Rect }> {
  const plain = locatorFrom(source, data, path);
  if (typeof data !== "object" || !data.evidence) return plain;
  const file = resolve(source.folder, evidenceFileOf(data.evidence));
  return recordedIf(plain, file, (evidence) => isAbout(evidence, data));
}

/** Bare words stand for that text. */
export function locatorFrom(
  source: LocatorSource,
  data: LocatorData | string | number,
  path: Path,
): Placed<{ box: Rect }> {
  if (typeof data !== "object") return text(source.phrases(data, path));
  return narrowed(source, kindFrom(source, data, path), data, path);
}
