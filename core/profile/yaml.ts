import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { BotError, messageOf } from "../base/errors.ts";

export type Path = readonly PropertyKey[];

/** A parsed file that can say where a key stands. */
export interface YamlFile {
  value: unknown;
  /** The line of a key, or of the nearest thing round it that exists. */
  lineOf(path: Path): number;
  /** The part at `path` as it was written: each mapping a Map in the file's order, and each number its own text. */
  written(path: Path): unknown;
}

const MAX_YAML_LENGTH = 256 * 1024;
const MAX_NESTING = 40;
const MAX_ALIASES = 100;

function lineOf(document: Document, lines: LineCounter, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : undefined;
    const marker = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return lines.linePos(offset).line;
}

function asWritten(document: Document): unknown {
  const copy = document.clone();
  visit(copy, {
    Scalar(role, scalar) {
      if (role !== "key" && typeof scalar.value === "number") scalar.value = scalar.source;
    },
  });
  return copy.toJS({ mapAsMap: true, maxAliasCount: MAX_ALIASES });
}

function partAt(tree: unknown, [step, ...rest]: Path): unknown {
  if (step === undefined) return tree;
  if (Array.isArray(tree)) return partAt(tree[Number(step)], rest);
  const entry = tree instanceof Map ? [...tree].find(([key]) => String(key) === String(step)) : undefined;
  return entry && partAt(entry[1], rest);
}

function nestsTooDeep(value: unknown, depth = 0): boolean {
  return (
    typeof value === "object" &&
    value !== null &&
    (depth >= MAX_NESTING || Object.values(value).some((item) => nestsTooDeep(item, depth + 1)))
  );
}

/** Checked before parsing, since the parser's time and stack grow with depth. */
function opensTooManyBrackets(text: string): boolean {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = Math.max(0, depth + ("[{".includes(bracket) ? 1 : -1));
    if (depth > 10 * MAX_NESTING) return true;
  }
  return /(?:[-?] +){400}/.test(text);
}

/** YAML, and so JSON too, within the stated limits. Errors name the file and line. */
export function parseYaml(text: string, name: string): YamlFile {
  const refuse = (problem: string, line?: number): BotError =>
    new BotError("bad-yaml", `${name}${line ? `:${line}` : ""}: ${problem}`);
  const tooDeep = `it nests deeper than the limit of ${MAX_NESTING} levels. Flatten it.`;
  if (text.length > MAX_YAML_LENGTH)
    throw refuse(`it is past the limit of ${MAX_YAML_LENGTH / 1024} KB. Check that it is the right file.`);
  if (opensTooManyBrackets(text)) throw refuse(tooDeep);
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true, logLevel: "error" });
  const [error] = document.errors;
  if (error)
    throw refuse(
      `${error.code === "MULTIPLE_DOCS" ? "A second document starts here" : error.message}. Correct the YAML there.`,
      lines.linePos(error.pos[0]).line,
    );
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (cause) {
    throw refuse(`${messageOf(cause)}. Aliases must be defined first, and expand at most ${MAX_ALIASES} times.`);
  }
  if (nestsTooDeep(value)) throw refuse(tooDeep);
  let written: unknown;
  return {
    value,
    lineOf: (path) => lineOf(document, lines, path),
    written(path) {
      written ??= asWritten(document);
      return partAt(written, path);
    },
  };
}
