// A browser that the player starts and signs in to, and whose open tabs the bot can play in.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { realClock } from "../../base/clock.ts";
import { BotError } from "../../base/errors.ts";
import { dataFolder, makePrivateFolder, writeWhole } from "../../base/files.ts";
import { findBrowser } from "./executable.ts";

export interface OpenTab {
  id: string;
  title: string;
  url: string;
}

const [ANSWER_MS, START_MS] = [3000, 30_000];

export const ownProfileFolder = (): string => join(dataFolder(), "browser");
const addressFile = (): string => join(ownProfileFolder(), "tapwright.json");

/** Where the browser that `bot browser` last started listens. */
export async function ownEndpoint(): Promise<string | undefined> {
  const port = await readFile(addressFile(), "utf8").then(
    (text) => JSON.parse(text).port,
    () => undefined,
  );
  return port && `http://127.0.0.1:${Number(port)}`;
}

export async function openTabs(endpoint: string | undefined): Promise<OpenTab[]> {
  try {
    const list = new URL("/json/list", endpoint?.replace(/^ws/, "http"));
    const all: (OpenTab & { type: string })[] = await (
      await fetch(list, { signal: AbortSignal.timeout(ANSWER_MS) })
    ).json();
    return all.filter(({ type, url }) => type === "page" && /^(https?|file):/.test(url));
  } catch {
    throw new BotError(
      "no-browser",
      'No browser of yours is listening. Start one with "bot browser", and open the game in it.',
    );
  }
}

/** By its site where that is enough, since a game's title often holds a count. */
export function targetOfTab(tab: OpenTab, all: OpenTab[]): string {
  const { host, pathname } = new URL(tab.url);
  const isOnlyOne = (part: string): boolean => /^[\w./:-]+$/.test(part) && tabsMatching(part, all).length === 1;
  return `tab:${[host, host + pathname].find(isOnlyOne) ?? `#${tab.id}`}`;
}

function tabsMatching(wanted: string, all: OpenTab[]): OpenTab[] {
  const holds = (text: string): boolean => text.toLowerCase().includes(wanted.toLowerCase());
  // A search for the game's name is no tab of the game.
  const byAddress = all.filter(({ id, url }) => `#${id}` === wanted || holds(url.replace(/[?#].*/, "")));
  return byAddress.length ? byAddress : all.filter(({ title }) => holds(title));
}

export function chooseTab(wanted: string, all: OpenTab[]): OpenTab {
  const found = tabsMatching(wanted, all);
  if (found.length === 1) return found[0];
  const listed = (found.length ? found : all).map((tab) => `\n  --target "${targetOfTab(tab, all)}"`).join("");
  if (found.length) throw new BotError("several-tabs", `${found.length} tabs match "${wanted}". Choose one:${listed}`);
  throw new BotError(
    "no-tab",
    `No tab's address or title contains "${wanted}". Open the game${listed && `, or choose one:${listed}`}`,
  );
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts it as a person would, apart from this process. If it is running, it only opens the address. Gives its process id. */
export async function startOwnBrowser(url: string | undefined, signal: AbortSignal): Promise<number | undefined> {
  const isListening = async (): Promise<boolean> => Boolean(await openTabs(await ownEndpoint()).catch(() => undefined));
  await makePrivateFolder(ownProfileFolder());
  if (!(await isListening())) await writeWhole(addressFile(), JSON.stringify({ version: 1, port: await freePort() }));
  const flags = [
    `--user-data-dir=${ownProfileFolder()}`,
    `--remote-debugging-port=${new URL((await ownEndpoint()) as string).port}`,
    "--no-first-run",
    // A window that another covers would otherwise stop drawing.
    "--disable-backgrounding-occluded-windows",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const child = spawn(findBrowser(), [...flags, ...(url ? [url] : [])], { detached: true, stdio: "ignore" });
  child.on("error", () => undefined).unref();
  for (const deadline = realClock.now() + START_MS; !(await isListening()); await realClock.sleep(200, signal))
    if (child.exitCode || realClock.now() > deadline)
      throw new BotError(
        "browser-failed",
        "The browser did not start. It needs a display, and its profile may not be open in another.",
      );
  return child.pid;
}
