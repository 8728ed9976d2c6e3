// A chore's steps as the YAML that a person edits, one text for each, with the comments kept.
import { Document, isAlias, isCollection, isNode, isSeq, type Node, parseDocument, visit, YAMLSeq } from "yaml";
import type { Path } from "../profile/yaml.ts";

const written = (document: Document): string => document.toString({ lineWidth: 0 });

/** Each value of a step on one line, as people write them. */
export function stepText(step: object): string {
  const document = new Document(step, { aliasDuplicateObjects: false });
  visit(document, (_, node, path) => {
    if (isCollection(node) && path.some(isCollection)) node.flow = true;
  });
  return written(document).trim();
}

/** A YAML text with one key set, or removed if there is no value. */
export function withKey(text: string, key: string | Path, value: unknown): string {
  const document = parseDocument(text);
  if (value === undefined) document.deleteIn([key].flat());
  else document.setIn([key].flat(), document.createNode(value, { flow: true }));
  return written(document).trim();
}

/** The text of each step of the list at `path`. Each stands alone, so an alias becomes what it stands for. */
export function stepTextsIn(profile: string, path: Path): string[] {
  const document = parseDocument(profile);
  const list = document.getIn(path, true);
  if (!isSeq(list)) return [];
  visit(list, (_, node) => (isAlias(node) ? (node.resolve(document)?.clone() as Node) : undefined));
  return list.items.map((item, index) => {
    // The parser gives the comment over the first step to the list.
    if (isNode(item)) Object.assign(item, { spaceBefore: false }, index === 0 && { commentBefore: list.commentBefore });
    if (isCollection(item)) item.flow = false;
    return written(new Document(item)).trim();
  });
}

function nodeOf(text: string): Node {
  const { contents, commentBefore, comment } = parseDocument(text);
  const node = contents as Node;
  node.commentBefore = [commentBefore, node.commentBefore].filter(Boolean).join("\n") || undefined;
  node.comment = [node.comment, comment].filter(Boolean).join("\n") || undefined;
  // A comment over the first key belongs over the step's dash.
  const first = isCollection(node) ? (node.items[0] as { key?: Node } | undefined)?.key : undefined;
  if (first?.commentBefore && !node.commentBefore)
    [node.commentBefore, first.commentBefore] = [first.commentBefore, undefined];
  return node;
}

/** A profile's text with these steps at `path`, and all else as it was. */
export function withSteps(profile: string, path: Path, steps: readonly string[]): string {
  const document = parseDocument(profile);
  const old = document.getIn(path, true);
  const list = Object.assign(isSeq(old) ? old : new YAMLSeq(), {
    flow: false,
    commentBefore: undefined,
    items: steps.map(nodeOf),
  });
  document.setIn(path, list);
  return written(document);
}
