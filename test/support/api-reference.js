const INTRODUCTION = `# API reference

Generated from the source by \`npx vitest run test/api.test.ts --update\`. Most bots need only the first entry.
[Concepts](concepts.md) says how the parts fit together, and [Plugins](plugins.md) how to write and test one.`;

const anchorOf = (heading) => heading.replaceAll("/", "");

function proseOf(comment) {
  const lines = comment.trim().slice("/**".length, -"*/".length).split("\n");
  return lines
    .map((line) => line.replace(/^\s*\*?/, "").trim())
    .join("\n")
    .trim();
}

function itemOf({ name, alias, comment, body }) {
  const code = body.replace(/^export (declare )?/, "").replace(/^ +(#private|private .*);\n/gm, "");
  return `### ${alias ?? name}\n\n${proseOf(comment)}\n\n\`\`\`ts\n${code}\n\`\`\``;
}

export function referenceOf(entries) {
  const contents = entries.map(([entry]) => `- [\`${entry}\`](#${anchorOf(entry)})`).join("\n");
  const sections = entries.flatMap(([entry, declarations]) => [`## ${entry}`, ...declarations.map(itemOf)]);
  return `${[INTRODUCTION, contents, ...sections].join("\n\n")}\n`;
}
