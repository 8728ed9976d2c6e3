import { z } from "zod";
import { UsageError } from "../base/errors.ts";

/** A label that a profile may reword, as one phrase or a list. */
export function phrases(defaults: string[]): z.ZodPrefault<z.ZodType<string[], string | string[]>> {
  return z
    .union(
      [
        z
          .string()
          .min(1)
          .transform((phrase) => [phrase]),
        z.array(z.string().min(1)),
      ],
      "Expected a phrase or a list of them",
    )
    .prefault(defaults);
}

/** Options as a profile would give them, with their defaults filled in. Wrong ones are a `UsageError`. */
export function parseOptions<Schema extends z.ZodType>(schema: Schema, options: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(options);
  if (error) throw new UsageError(`The options are wrong.\n${z.prettifyError(error)}`);
  return data;
}
