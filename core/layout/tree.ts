// The layout as plain data, for a person or a program to read.

import type { Frame } from "../base/frame.ts";
import { clipped, inReadingOrder, type Rect } from "../base/geometry.ts";
import type { Element } from "./layout.ts";
import { type Panel, panelsOf } from "./panels.ts";

export interface TreeNode extends Rect {
  id: number;
  /** The panel that it is on. The screen has none. */
  parent?: number;
  depth: number;
  kind: Panel["kind"] | Element["kind"];
  element?: Element;
}

/** Each panel, and then what is on it, in reading order. A panel with nothing on it, or a card with one thing, is left out. */
export function treeOf(frame: Frame, elements: readonly Element[]): TreeNode[] {
  const contentOf = (panel: Panel): (Panel | Element)[] => {
    const panels = panel.children.flatMap((child) => {
      const inner = contentOf(child);
      return inner.length > (child.kind === "card" ? 1 : 0) ? [child] : inner;
    });
    return [...panels, ...elements.filter((element) => element.panel === panel)].sort(inReadingOrder);
  };
  const nodes: TreeNode[] = [];
  const add = (item: Panel | Element, depth: number, parent?: number): void => {
    const node = { id: nodes.length, parent, depth, kind: item.kind, ...clipped(item.box, frame) };
    nodes.push("lines" in item ? { ...node, element: item } : node);
    if ("children" in item) for (const inner of contentOf(item)) add(inner, depth + 1, node.id);
  };
  add(panelsOf(frame), 0);
  return nodes;
}

/** A node with its element's words and states in place of the element. */
export type NodeFacts = Omit<TreeNode, "element"> & {
  text?: string;
  shape?: string;
  greyed?: true;
  covered?: true;
  unread?: true;
};

export function factsOf({ element, ...node }: TreeNode): NodeFacts {
  const lines = element?.lines ?? [];
  return {
    ...node,
    text: lines.flatMap(({ text, unread }) => (unread ? [] : text)).join(" ") || undefined,
    shape: element?.shape,
    greyed: element?.greyed || undefined,
    covered: element?.covered || undefined,
    unread: lines.some(({ unread }) => unread) || undefined,
  };
}
