import { diagramsOf, toMermaid } from "../flow/diagram.ts";
import { loadProfile } from "../profile/load.ts";
import { EXIT } from "./exit.ts";

export default async function graph(name: string, { set }: { set?: string[] }): Promise<number> {
  const { action, interrupts } = await loadProfile(name, set);
  console.log(toMermaid(diagramsOf(action, interrupts)));
  return EXIT.done;
}
