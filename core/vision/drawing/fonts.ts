import { createRequire } from "node:module";

export const FONTS: readonly string[] = ["inter", "roboto", "nunito"];

/** Each face that a scene may name, and its file. */
export function fontFiles(): Map<string, string> {
  const { resolve } = createRequire(import.meta.url);
  const file = (font: string, weight: number): string =>
    resolve(`@fontsource/${font}/files/${font}-latin-${weight}-normal.woff2`);
  return new Map(
    FONTS.flatMap((font): [string, string][] => [
      [`${font}-plain`, file(font, 500)],
      [`${font}-bold`, file(font, 700)],
    ]),
  );
}
