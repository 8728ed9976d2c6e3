// The public API, as the build's declaration files give it.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const COMMENT = /\/\*\*.*?\*\/\s*/gs;
const entries = Object.entries(JSON.parse(readFileSync("package.json", "utf8")).exports).filter(
  ([, { types }]) => types,
);

/** What a declaration file takes from our other files, by `keyword` ("import" or "export"). */
function linksIn(file, keyword) {
  const pattern = new RegExp(`^${keyword} (?:type )?\\{([^}]*)\\} from "(\\..+)\\.[jt]s";`, "gm");
  return [...readFileSync(file, "utf8").matchAll(pattern)].flatMap(([, names, from]) =>
    names.match(/[^,\s][^,]*/g).map((item) => {
      const [name, alias] = item
        .trim()
        .replace(/^type /, "")
        .split(" as ");
      return { name, alias, file: join(dirname(file), `${from}.d.ts`) };
    }),
  );
}

const depthOf = (code) => code.split(/[{([]/).length - code.split(/[})\]]/).length;

/** A comment inside a union starts its line, so only brackets tell where a statement ends. */
function statementAt(source, start) {
  let text = "";
  for (const line of source.slice(start).split("\n")) {
    text += line;
    const code = text.replace(COMMENT, "").replace(/"[^"\n]*"/g, "");
    if (depthOf(code) === 0 && /[;}]$/.test(code) && (code.endsWith(";") || !/^[\w ]*type /.test(code))) break;
    text += "\n";
  }
  return text;
}

function statementsIn(file) {
  const source = readFileSync(file, "utf8");
  const pattern =
    /^(\/\*\*(?:(?!\*\/).)*\*\/\n)?(?:export |declare |abstract )*(?:function|const|class|interface|type) (\w+)/gms;
  return [...source.matchAll(pattern)].map(({ 1: comment, 2: name, index }) => {
    const body = statementAt(source, index + (comment?.length ?? 0));
    return { file, name, isExported: body.startsWith("export"), comment, body, text: body.replace(COMMENT, "") };
  });
}

/** The declaration that a name means in a file, if it is one of ours. */
function lookUp({ file, name }) {
  const imported = linksIn(file, "import").find((link) => (link.alias ?? link.name) === name);
  return imported ? lookUp(imported) : statementsIn(file).find((statement) => statement.name === name);
}

function exportsOf(entry) {
  const links = linksIn(entry, "export").map((link) => ({ ...lookUp(link), alias: link.alias }));
  return [...links, ...statementsIn(entry).filter(({ isExported }) => isExported)];
}

/** The declarations that these refer to, at any depth. A change to one changes the API too. */
export function referredToBy(declarations) {
  const found = new Map(declarations.map((declaration) => [declaration.file + declaration.name, declaration]));
  for (const { file, text } of found.values()) {
    for (const name of new Set(text.match(/\b[A-Z]\w*/g))) {
      const other = lookUp({ file, name });
      if (other && !found.has(other.file + name)) found.set(other.file + name, other);
    }
  }
  const known = new Set(declarations);
  return [...found.values()].filter((declaration) => !known.has(declaration));
}

/** Each entry's name, with its declarations. */
export const exported = entries.map(([path, { types }]) => [`tapwright${path.slice(1)}`, exportsOf(types)]);
