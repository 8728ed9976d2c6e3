import type { Eyes } from "../screen/locator.ts";
import { standardEyes } from "./eyes.ts";
import type { Replacements, Services } from "./tokens.ts";

/** Vision for `read` and `solve`, with a plugin's own replacements. */
export async function eyesFor({ services }: { services?: Replacements }, modelFile?: string): Promise<Eyes> {
  const standard = standardEyes(modelFile);
  if (!services) return standard;
  const { eyesIn, runContainer } = await import("./container.ts");
  return eyesIn(runContainer(standard as Services, [services]));
}
