import { z } from "zod";
import type { Rect } from "../base/geometry.ts";
import { ICON_SHAPES } from "../screen/icon.ts";
import type { RelationName } from "../screen/relations.ts";
import { HEX_COLOUR } from "../vision/colour.ts";
import type { Notation } from "../vision/text/numbers.ts";

export const share = z.number().min(0).max(1);
export const phrase = z.union([z.string().min(1), z.number()]);

export const regionSchema = z
  .strictObject({ x: share, y: share, width: share, height: share })
  .refine(
    ({ x, y, width, height }) => x + width <= 1.001 && y + height <= 1.001,
    "The region goes past the screen's edge",
  );

/** What narrows any locator. */
export type PlaceData = { [Name in RelationName]?: LocatorData } & {
  region?: Rect;
  nth?: number;
  offset?: { x?: number; y?: number };
};
export type NumberData = PlaceData & Notation & { min?: number; max?: number; digits?: number };
export type LocatorData = PlaceData & {
  text?: string | number | (string | number)[];
  image?: string;
  colour?: string;
  icon?: (typeof ICON_SHAPES)[number];
  number?: NumberData;
  at?: [number, number];
  threshold?: number;
  scale?: number | "any";
  evidence?: number;
};

const neighbour = (description: string) =>
  z
    .lazy(() => locatorSchema)
    .optional()
    .describe(description);

const placeShape = {
  region: regionSchema.optional().describe("Where to look, in shares of the screen"),
  rightOf: neighbour("In the same row as this, to its right"),
  leftOf: neighbour("In the same row as this, to its left"),
  above: neighbour("In the same column as this, above it"),
  below: neighbour("In the same column as this, below it"),
  sameRowAs: neighbour("In the same row as this, on either side"),
  within: neighbour("On this, or on its button"),
  nth: z.int().optional().describe("Which of several, from 0; -1 is the last"),
  offset: z
    .strictObject({ x: z.number().optional(), y: z.number().optional() })
    .optional()
    .describe("Moves a tap, in heights of the match"),
};

export const unitsSchema = z
  .union([z.array(z.string().min(1)), z.record(z.string(), z.number().positive())])
  .optional()
  .describe("The game's units: a list that goes up by thousands, such as [K, M, B, T, Qa], or each with its value");

export const numberSchema: z.ZodType<NumberData> = z.strictObject({
  ...placeShape,
  min: z.number().optional().describe("A lower reading is not believed"),
  max: z.number().optional().describe("A higher reading is not believed"),
  decimal: z.enum([".", ","]).optional().describe("The game's decimal mark"),
  units: unitsSchema,
  as: z.enum(["time", "amount"]).optional().describe("Whether 45m is minutes or millions"),
  digits: z.int().positive().optional().describe("For a counter that always shows this many digits, as 00140 does"),
});

export const locatorShape = {
  text: z
    .union([phrase, z.array(phrase).min(1)])
    .optional()
    .describe("A whole line of text, or any of several; # stands for a number"),
  image: z.string().optional().describe("A picture file, relative to the profile"),
  colour: z.string().regex(HEX_COLOUR, 'Expected a colour in quotes, such as "#3a78dc"').optional(),
  icon: z.enum(ICON_SHAPES).optional().describe("An icon, or a button with no words"),
  number: numberSchema.optional().describe("A number, by its region or its neighbour"),
  at: z.tuple([share, share]).optional().describe("A fixed point, in shares of the screen"),
  ...placeShape,
  threshold: share.optional().describe("An image's least score"),
  scale: z
    .union([z.number().min(0.05).max(20), z.literal("any")])
    .optional()
    .describe("An image's size on screen over its size in the file"),
  evidence: z.int().positive().optional().describe("The number of what the recorder kept, in the folder evidence"),
};

export function hasOneKind(value: LocatorData): boolean {
  return (
    [value.text, value.image, value.colour, value.icon, value.number, value.at].filter((kind) => kind !== undefined)
      .length === 1
  );
}
export const ONE_KIND = "Give exactly one of text, image, icon and colour, or a number, or at";

export const locatorSchema: z.ZodType<LocatorData> = z.strictObject(locatorShape).refine(hasOneKind, ONE_KIND);
