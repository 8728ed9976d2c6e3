import { type Eyes, standardEyes } from "../../recognition/eyes.ts";
import type { Replacements } from "../tokens.ts";

/** Vision with no game, for `read` and `solve`, with a plugin's own replacements. Without any, it starts at once. */
export async function eyesFor({ services }: { services?: Replacements }, modelFile?: string): Promise<Eyes> {
  const standard = standardEyes(modelFile);
  if (!services) return standard;
  const { buildContainer, eyesIn, recipesFor } = await import("../container.ts");
  return eyesIn(buildContainer(recipesFor(standard), [services]));
}
