import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { UsageError } from "../../base/errors.ts";
import { packagePath } from "../../base/files.ts";

/** Tesseract's data for one language. */
export interface Language {
  code: string;
  folder: string;
}

/** The models read these as they are. Accents that they lack are ignored when labels are compared. */
const BUILT_IN =
  `en eng english zh zh-cn chi_sim chinese de german fr french es spanish pt portuguese it italian nl dutch
  pl polish tr turkish id indonesian ms malay vi vietnamese sv swedish da danish no nb norwegian fi finnish cs czech
  sk slovak hu hungarian ro romanian hr croatian sl slovenian ca catalan et estonian lv latvian lt lithuanian tl
  filipino`.split(/\s+/);
const NAMES: Record<string, string[]> = {
  jpn: ["ja", "japanese"],
  kor: ["ko", "korean"],
  rus: ["ru", "russian", "cyrillic"],
  ukr: ["uk", "ukrainian"],
  bul: ["bg", "bulgarian"],
  bel: ["be", "belarusian"],
  srp: ["sr", "serbian"],
  chi_tra: ["zh-tw"],
};

/** Looks for a language's package from `folder`, and then beside Tapwright. */
export function findLanguage(code: string, folder: string = process.cwd()): Language {
  const name = `@tesseract.js-data/${code}`;
  try {
    const entry = createRequire(import.meta.url).resolve(name, { paths: [folder, packagePath(".")] });
    return { code, folder: join(dirname(entry), "4.0.0_best_int") };
  } catch {
    throw new UsageError(`That language needs the package ${name}. Run: npm install ${name}`);
  }
}

/** The languages that must be added to read these, each given as "ja", as "Japanese" or by Tesseract's own code. */
export function languagesFor(names: string | readonly string[] = [], folder?: string): Language[] {
  return [names].flat().flatMap((written) => {
    const name = written.trim().toLowerCase();
    const isRegional = name !== "zh-tw" && BUILT_IN.includes(name.replace(/[-_][a-z]{2}$/, ""));
    if (BUILT_IN.includes(name) || isRegional) return [];
    const code = Object.keys(NAMES).find((known) => NAMES[known].includes(name)) ?? name;
    if (/^[a-z]{3}(_[a-z]+)*$/.test(code)) return findLanguage(code, folder);
    const short = Object.values(NAMES).map(([first]) => first);
    throw new UsageError(
      `"${written}" is not a known language. Use the code of one in Latin letters, such as de, or zh, ${short.join(", ")}, or Tesseract's code for it, such as ell.`,
    );
  });
}
