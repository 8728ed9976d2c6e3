import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { BotError, messageOf } from "../errors.ts";

export type Path = readonly PropertyKey[];

/** A parsed file that can say where a key stands. */
export interface YamlFile {
  value: unknown;
  /** The line of a key, or of the nearest thing round it that exists. */
  lineOf(path: Path): number;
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
    const marker = pair ? pair.key : isSeq(node) ? node.items[Number(step)] : undefined;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return lines.linePos(offset).line;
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
  return { value, lineOf: (path) => lineOf(document, lines, path) };
}
