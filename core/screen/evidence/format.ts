// What the recorder keeps beside a step: a JSON file, and the screen as a PNG of the same name.
import { z } from "zod";
import { BotError } from "../../base/errors.ts";
import { decodeText, MEGABYTE, readBytes } from "../../base/files.ts";

export const EVIDENCE_VERSION = 1;

const point = z.object({ x: z.number(), y: z.number() });
const box = point.extend({ width: z.number().positive(), height: z.number().positive() });

const thing = z.object({
  /** The part of it that stays the same from day to day. */
  box,
  /** Writing is known by its shape in any colour, and a picture by its colours too. */
  kind: z.enum(["writing", "picture"]),
  /** What it says, if that could be read. */
  text: z.string().optional(),
  /** It may be read otherwise another day. */
  isUnsure: z.boolean().optional(),
});

const evidenceSchema = z.object({
  version: z.literal(EVIDENCE_VERSION),
  /** As the step wrote it. The evidence says nothing of another locator. */
  locator: z.unknown(),
  at: point,
  target: thing,
  /** What tells it from others of its kind: the name of its row, or the title above it. */
  anchor: thing.extend({ axis: z.enum(["x", "y"]) }).optional(),
  /** Other things on that screen which have its name or its look. */
  rivals: z.array(box),
  /** A part of it that the tap changed, such as a counter. */
  changing: box.optional(),
  /** Nothing by it showed a price or an advert. */
  passedGuard: z.boolean().optional(),
  /** `isLarge`: much of the screen changed. `place`: the change that was nearest to it. */
  effect: z.object({ isLarge: z.boolean(), place: box.optional() }).optional(),
});

export type Evidence = z.output<typeof evidenceSchema>;
export type Thing = z.output<typeof thing>;
export type Anchor = NonNullable<Evidence["anchor"]>;

export const screenFileOf = (file: string): string => file.replace(/\.json$/, ".png");

export async function readEvidence(file: string): Promise<Evidence> {
  const text = decodeText(await readBytes(file, MEGABYTE));
  try {
    return evidenceSchema.parse(JSON.parse(text));
  } catch {
    throw new BotError(
      "bad-evidence",
      `${file} is not evidence of version ${EVIDENCE_VERSION}. Update Tapwright, or delete the file to play the step without it.`,
    );
  }
}
