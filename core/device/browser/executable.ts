import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { BotError } from "../../base/errors.ts";

const ON_PATH = ["google-chrome", "google-chrome-stable", "microsoft-edge", "chromium", "chromium-browser"];
const ON_MACOS = ["Google Chrome", "Microsoft Edge", "Chromium"].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);
const ON_WINDOWS = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "Chromium/Application/chrome.exe",
];

/** The installed Chrome, Edge or Chromium. It is named in the environment, never in a profile, which may be a stranger's. */
export function findBrowser(env: NodeJS.ProcessEnv = process.env): string {
  const under = (folders: (string | undefined)[], names: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
  const places = env.TAPWRIGHT_BROWSER
    ? [env.TAPWRIGHT_BROWSER]
    : [
        ...under(env.PATH?.split(delimiter) ?? [], ON_PATH),
        ...ON_MACOS,
        ...under([env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA], ON_WINDOWS),
      ];
  const found = places.find((place) => existsSync(place));
  if (found) return found;
  const what = env.TAPWRIGHT_BROWSER
    ? `There is no browser at ${env.TAPWRIGHT_BROWSER}`
    : "No Chrome, Edge or Chromium is installed";
  throw new BotError("no-browser", `${what}. Install one, or set TAPWRIGHT_BROWSER to its path.`);
}
