import type { Eyes } from "../screen/locator.ts";
import { standardEyes } from "./eyes.ts";
import { type Replacements, type Services, tokens } from "./tokens.ts";

/** Vision for `read` and `solve`, with a plugin's own replacements. */
export async function eyesFor({ services }: { services?: Replacements }, modelFile?: string): Promise<Eyes> {
  const standard = standardEyes(modelFile);
  if (!services) return standard;
  const container = (await import("./container.ts")).runContainer(standard as Services, [services]);
  return {
    ocr: container.resolve(tokens.ocr),
    digits: container.resolve(tokens.digits),
    matcher: container.resolve(tokens.matcher),
  };
}
