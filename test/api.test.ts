// Pins the public API. After a change made on purpose, run: npx vitest run test/api.test.ts --update
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const withoutComments = (file) => readFileSync(file, "utf8").replace(/\/\*\*.*?\*\/\s*/gs, "");

function declarationsOf(entry) {
  const reExports = [...withoutComments(entry).matchAll(/^export (?:type )?\{([^}]*)\} from "(.+)\.[jt]s";/gm)];
  const declarations = reExports.flatMap(([, names, from]) => {
    const statements = withoutComments(join(dirname(entry), `${from}.d.ts`)).split(
      /^(?=export|declare|type|interface)/m,
    );
    return names.match(/[^,\s][^,]*/g).map((name) => {
      const [own, alias] = name
        .trim()
        .replace(/^type /, "")
        .split(" as ");
      const statement = statements.find((text) => new RegExp(`^export (declare |abstract )*\\w+ ${own}\\b`).test(text));
      return `${alias ? `// as ${alias}\n` : ""}${statement.trim()}`;
    });
  });
  return reExports.length ? declarations.join("\n") : withoutComments(entry).trim();
}

test("the public API is as the report says", async () => {
  const entries = Object.entries(JSON.parse(readFileSync("package.json", "utf8")).exports).filter(
    ([, { types }]) => types,
  );
  await expect(
    entries.map(([name, { types }]) => `// tapwright${name.slice(1)}\n${declarationsOf(types)}\n`).join("\n"),
  ).toMatchFileSnapshot("../docs/api-report.txt");
});
