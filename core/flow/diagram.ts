import type { Action } from "./bot.ts";
import { outlineOf } from "./outline.ts";
import type { NamedState } from "./state.ts";

export interface MachineDiagram {
  name: string;
  states: { name: string; when: string; final: boolean; next: readonly string[]; runs: string[] }[];
  /** The machines that follow it, and on what terms. */
  leadsTo: { name: string; note?: string }[];
}

/** Every machine in an action, outermost first, as plain data. */
export function diagramsOf(action: Action, interrupts: readonly NamedState[] = []): MachineDiagram[] {
  const diagrams = new Map<unknown, MachineDiagram>();
  /** The machines that an action starts and ends with. */
  function visit(step: unknown): { first: MachineDiagram; last: MachineDiagram } | undefined {
    const outline = outlineOf(step);
    if (outline?.kind === "wrapper") return visit(outline.inner);
    if (outline?.kind === "machine") {
      const diagram = diagrams.get(outline) ?? { name: outline.name, states: [], leadsTo: [] };
      if (!diagrams.has(outline)) {
        diagrams.set(outline, diagram);
        diagram.states = [...interrupts, ...outline.interrupts, ...outline.states].map(([name, state]) => ({
          name,
          when: state.when.description,
          final: state.final ?? false,
          next: state.next ?? [],
          runs: [visit(state.do)?.first.name ?? []].flat(),
        }));
      }
      return { first: diagram, last: diagram };
    }
    const parts = (outline?.kind === "repeat" ? [outline.step] : (outline?.steps ?? [])).flatMap(
      (part) => visit(part) ?? [],
    );
    if (!parts.length) return undefined;
    for (const [i, part] of parts.slice(1).entries()) parts[i].last.leadsTo.push({ name: part.first.name });
    if (outline?.kind === "repeat") parts[0].last.leadsTo.push({ name: parts[0].first.name, note: outline.note });
    return { first: parts[0].first, last: parts[parts.length - 1].last };
  }
  visit(action);
  return [...diagrams.values()];
}

export function toMermaid(diagrams: MachineDiagram[]): string {
  const quoted = (text: string): string =>
    text.replace(/[^\p{L}\p{N} .,:!?-]/gu, (character) => `#${character.codePointAt(0)};`);
  const idOf = (name: string): string => `m${diagrams.findIndex((diagram) => diagram.name === name)}`;
  const lines = diagrams.flatMap(({ name, states, leadsTo }, m) => {
    const nodes = states.map((state, s) => {
      const label = `"${quoted(state.name)}<br/><small>${quoted(state.when.slice(0, 70))}</small>"`;
      return `    m${m}s${s}${state.final ? `(((${label})))` : `(${label})`}`;
    });
    const edges = states.flatMap(({ next, runs }, s) => [
      ...next
        .map((other) => states.findIndex((state) => state.name === other))
        .flatMap((to) => (to < 0 ? [] : `  m${m}s${s} --> m${m}s${to}`)),
      ...runs.map((nested) => `  m${m}s${s} -.->|runs| ${idOf(nested)}`),
    ]);
    return [
      `  subgraph m${m}["${quoted(name)}"]`,
      ...nodes,
      "  end",
      ...edges,
      ...leadsTo.map((to) => `  m${m} ==>${to.note ? `|"${quoted(to.note)}"|` : ""} ${idOf(to.name)}`),
    ];
  });
  return ["flowchart LR", ...lines].join("\n");
}
