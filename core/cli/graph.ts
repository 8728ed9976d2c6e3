import { diagramsOf, toMermaid } from "../machine/diagram.ts";
import { loadProfile } from "../runtime/profile/load.ts";
import { EXIT } from "./exit.ts";

export default async function graph(name: string, { set }: { set?: string[] }): Promise<number> {
  const { action, interrupts } = await loadProfile(name, set);
  console.log(toMermaid(diagramsOf(action, interrupts)));
  return EXIT.done;
}
