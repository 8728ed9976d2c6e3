// `tapwright/options`: pieces of a plugin's options schema. Apart from the main entry, because zod is slow to load.
import { z } from "zod";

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
