import type { MachineDiagram } from "../../../flow/diagram.ts";

const [ROW, WIDTH] = [38, 170];

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** States from top to bottom in the order that they are tried, with an arc to each that usually follows. */
export function diagramOf({ name, states }: MachineDiagram, current?: string): SVGElement {
  const middle = (index: number): number => (index + 1.5) * ROW - 12;
  const arcs = states.flatMap((state, from) =>
    state.next.flatMap((next) => {
      const to = states.findIndex((other) => other.name === next);
      const [start, end, bulge] = [
        middle(from) + 5,
        middle(to) - 5,
        WIDTH + 24 + Math.min(90, Math.abs(to - from) * 12),
      ];
      const path = `M${WIDTH} ${start}C${bulge} ${start} ${bulge} ${end} ${WIDTH + 3} ${end}m7 -4l-7 4l7 4`;
      return to < 0 ? [] : svg("path", { d: path, class: state.name === current ? "arc lit" : "arc" });
    }),
  );
  const nodes = states.map((state, i) =>
    svg(
      "g",
      { class: state.name === current ? "state lit" : "state", "aria-current": String(state.name === current) },
      svg("title", {}, state.when),
      svg("rect", { x: 1, y: middle(i) - 15, width: WIDTH - 1, height: 30, rx: state.final ? 15 : 6 }),
      svg("text", { x: 12, y: middle(i) + 5 }, state.name),
    ),
  );
  return svg(
    "svg",
    { width: WIDTH + 100, height: (states.length + 1) * ROW, role: "group", "aria-label": `The machine ${name}` },
    svg("text", { x: 1, y: 16, class: "title" }, name),
    ...arcs,
    ...nodes,
  );
}
