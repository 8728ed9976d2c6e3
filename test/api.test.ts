// Pins the public API. After a change made on purpose, run: npx vitest run test/api.test.ts --update
import { expect, test } from "vitest";
import { referenceOf } from "./support/api-reference.js";
import { exported, referredToBy } from "./support/declarations.js";

const everything = exported.flatMap(([, declarations]) => declarations);

test("the public API is as the report says", async () => {
  const sections = [...exported, ["not exported, but referred to above", referredToBy(everything)]].map(
    ([title, declarations]) =>
      [`// ${title}`, ...declarations.map(({ alias, text }) => (alias ? `// as ${alias}\n${text}` : text)), ""].join(
        "\n",
      ),
  );
  await expect(sections.join("\n")).toMatchFileSnapshot("../docs/api-report.txt");
});

test("every export has a comment", () => {
  expect(everything.filter(({ comment }) => !comment).map(({ file, name }) => `${file} ${name}`)).toEqual([]);
});

test("the reference is what the source says", () =>
  expect(referenceOf(exported)).toMatchFileSnapshot("../docs/api.md"));

test("the reference has a union's last member", () => {
  expect(referenceOf(exported)).toContain('kind: "doubtful"');
});
