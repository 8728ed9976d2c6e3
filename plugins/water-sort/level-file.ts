import { BotError } from "tapwright";
import { parseYaml } from "tapwright/commands";
import { z } from "zod";
import { type Level, MAX_CAPACITY, MAX_TUBES } from "./engine/level.ts";

const WHAT_A_LEVEL_IS = 'A level is "capacity" and "tubes", each tube a list of colours from the bottom up.';

const isPadding = (layer: unknown): boolean =>
  layer === null || (typeof layer === "string" && /^(empty|null|)$/i.test(layer.trim()));

/** People pad a tube to its capacity. */
function withoutPadding(tube: unknown): unknown {
  return Array.isArray(tube) ? tube.slice(0, tube.findLastIndex((layer) => !isPadding(layer)) + 1) : (tube ?? []);
}

const size = z.preprocess(
  (value) => (typeof value === "string" ? Number(value) : value),
  z.int().min(1).max(MAX_CAPACITY),
);
const colour = z
  .union([z.string().trim().min(1), z.number(), z.boolean()], 'Expected a colour; put quotes round "#rrggbb" and "?"')
  .transform((name) => String(name).normalize("NFKC").toLowerCase());

const levelFile = z
  .object({
    version: z.literal([1, "1"], "This Tapwright reads version 1").optional(),
    capacity: z.union(
      [size, z.array(size)],
      `Expected the layers that a tube holds, from 1 to ${MAX_CAPACITY}, or a list of them`,
    ),
    tubes: z
      .array(z.preprocess(withoutPadding, z.array(colour)))
      .min(1)
      .max(MAX_TUBES),
    balls: z.boolean().optional(),
  })
  .refine(({ capacity, tubes }) => !Array.isArray(capacity) || capacity.length === tubes.length, {
    path: ["capacity"],
    message: "A list needs one number for each tube",
  });

/** JSON or YAML. */
export function parseLevel(text: string, name: string): Level {
  const { value, lineOf } = parseYaml(text, name);
  if (typeof value !== "object" || !value || Array.isArray(value))
    throw new BotError("bad-level", `${name} ${text.trim() ? "holds no level" : "is empty"}. ${WHAT_A_LEVEL_IS}`);
  const { data, error } = levelFile.safeParse(value);
  if (data) return { capacity: data.capacity, tubes: data.tubes, oneAtATime: data.balls };
  const [{ path, message }] = error.issues;
  throw new BotError(
    "bad-level",
    `${name}:${lineOf(path)}: ${path.length ? `${path.join(".")}: ` : ""}${message}. ${WHAT_A_LEVEL_IS}`,
  );
}
