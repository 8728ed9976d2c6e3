import { diagramsOf, toMermaid } from "../flow/diagram.ts";
import { EXIT } from "./exit.ts";
import { loadWithNotice } from "./inspect-profile.ts";

export default async function graph(name: string, { set }: { set?: string[] }): Promise<number> {
  const { action, interrupts } = await loadWithNotice(name, set);
  console.log(toMermaid(diagramsOf(action, interrupts)));
  return EXIT.done;
}
