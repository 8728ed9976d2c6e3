import { createRequire } from "node:module";
import { packagePath } from "./files.ts";

/** What we read of a package.json. */
export interface Manifest {
  version: string;
  exports: Record<string, { default?: string }>;
  devDependencies: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export const readManifest: (file: string) => Manifest = createRequire(import.meta.url);

export const OWN_MANIFEST: Manifest = readManifest(packagePath("package.json"));
