import "reflect-metadata";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { isMainThread } from "node:worker_threads";
import { createJiti } from "jiti";
import semver from "semver";
import * as tsyringe from "tsyringe";
import * as zod from "zod";
import { codeOf, messageOf, UsageError } from "../base/errors.ts";
import { isPath, packagePath } from "../base/files.ts";
import { OWN_MANIFEST, readManifest } from "../base/manifest.ts";
import { suggest } from "../base/suggest.ts";

/** `tapwright/vision` and the like, as files of this copy. */
function ownEntries(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(OWN_MANIFEST.exports).flatMap(([name, { default: file }]) =>
      file && name !== "." ? [[`tapwright${name.slice(1)}`, packagePath(file)]] : [],
    ),
  );
}

/** The nearest package.json above a plugin names the SDK versions that it suits. */
function requireSuitedVersion(name: string, file: string): void {
  let folder = dirname(file);
  while (!existsSync(join(folder, "package.json"))) {
    if (folder === dirname(folder)) return;
    folder = dirname(folder);
  }

  const range = readManifest(join(folder, "package.json")).peerDependencies?.tapwright;
  const { version } = OWN_MANIFEST;
  if (range && semver.validRange(range) && !semver.satisfies(version, range)) {
    throw new UsageError(
      `${name} suits Tapwright ${range}, and this is ${version}. Install a version that it suits, or update the plugin.`,
    );
  }
}

/** A signal's handler cannot run while a module's own code does, so Ctrl+C must break into that. */
function interruptibly(load: () => Promise<unknown>): Promise<unknown> {
  if (!isMainThread) return load();
  const loading = runInNewContext("load()", { load }, { breakOnSigint: true });
  // If the module added a listener, Node now calls none until all are added afresh.
  const listeners = process.rawListeners("SIGINT") as NodeJS.SignalsListener[];
  process.removeAllListeners("SIGINT");
  for (const listener of listeners) process.on("SIGINT", listener);
  return loading;
}

/** The default export of a user's file or package. It shares this process's SDK, even with none installed beside it. */
export async function importUserCode(name: string, folder: string, builtIns: string[] = []): Promise<unknown> {
  // By its path, as a user's code would load it: the entries stand above this floor.
  const tapwright = await import(pathToFileURL(packagePath(OWN_MANIFEST.exports["."].default as string)).href);
  const jiti = createJiti(join(resolve(folder), "profile.js"), {
    virtualModules: { tapwright, zod, tsyringe },
    alias: ownEntries(),
  });
  const found = jiti.esmResolve(isPath(name) ? resolve(folder, name) : name, { try: true });
  if (!found?.startsWith("file:")) {
    if (isPath(name))
      throw new UsageError(`There is no file ${resolve(folder, name)}. The path is relative to the profile.`);
    throw new UsageError(
      `"${name}" is neither built in nor an installed package. ${builtIns.length ? suggest(name, builtIns) : ""} For a package, run: npm install ${name}`,
    );
  }
  const file = fileURLToPath(found);
  requireSuitedVersion(name, file);
  try {
    return await interruptibly(() => jiti.import(file, { default: true }));
  } catch (error) {
    if (codeOf(error) === "ERR_SCRIPT_EXECUTION_INTERRUPTED") process.emit("SIGINT");
    throw new UsageError(`${name} failed to load: ${messageOf(error).split("\nRequire stack")[0]}`);
  }
}
