import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { UsageError } from "../base/errors.ts";
import { packagePath } from "../base/files.ts";
import { OWN_MANIFEST } from "../base/manifest.ts";
import { EXIT } from "./exit.ts";

const TEMPLATE = packagePath("examples/my-game");

export default async function create(path: string): Promise<number> {
  const folder = resolve(path);
  const name = basename(folder);
  if (!/^[a-z][a-z0-9._-]*$/.test(name) || name === "tapwright")
    throw new UsageError(`"${name}" cannot name a package. Use lower-case letters, digits and dashes, as in my-game.`);
  if (existsSync(folder) && (await readdir(folder).catch(() => [name])).length)
    throw new UsageError(`${path} exists and is not empty. Choose another name; nothing was changed.`);
  const { version, devDependencies: tools } = OWN_MANIFEST;
  const manifest = {
    name,
    version: "0.1.0",
    type: "module",
    exports: "./plugin.ts",
    scripts: { start: "tapwright run profile.yaml", check: "tsc", test: "vitest run" },
    peerDependencies: { tapwright: `>=${version}` },
    // The copy that made the project, wherever that came from.
    devDependencies: {
      tapwright: `file:${resolve(packagePath(""))}`,
      typescript: tools.typescript,
      vitest: tools.vitest,
      "@types/node": tools["@types/node"],
    },
  };
  const compilerOptions = {
    target: "ES2023",
    module: "NodeNext",
    types: ["node"],
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
  };
  await mkdir(folder, { recursive: true });
  for (const file of await readdir(TEMPLATE))
    await writeFile(join(folder, file), (await readFile(join(TEMPLATE, file), "utf8")).replaceAll("my-game", name));
  await writeFile(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  await writeFile(join(folder, "tsconfig.json"), `${JSON.stringify({ compilerOptions }, null, 2)}\n`);
  await writeFile(join(folder, ".gitignore"), "node_modules/\ntapwright-failures/\n");
  console.log(`Made ${folder}. In it, run:\n  npm install\n  npm test\n  npm start\nThen edit plugin.ts.`);
  return EXIT.done;
}
