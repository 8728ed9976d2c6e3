import { messageOf } from "../base/errors.ts";
import { troubleWith } from "./adb/choice.ts";
import { AdbServer } from "./adb/server.ts";
import { openTabs, ownEndpoint, targetOfTab } from "./browser/own-browser.ts";
import { openWindowSystem } from "./desktop/open.ts";
import { targetFor } from "./desktop/window-system.ts";

export interface Discovery {
  kind: "window" | "adb" | "tab";
  targets: { target: string; note?: string }[];
  /** Why there can be none of this kind. */
  problem?: string;
}

async function windows(): Promise<Discovery["targets"]> {
  const system = await openWindowSystem();
  const all = system.list();
  system.close();
  return all.map((window) => {
    const target = targetFor(window, all);
    return { target, note: target.endsWith(window.title) ? undefined : window.title };
  });
}

async function devices(signal: AbortSignal): Promise<Discovery["targets"]> {
  return (await new AdbServer({}).devices(signal)).map((entry) => ({
    target: `adb:${entry.serial}`,
    note: troubleWith(entry)?.message,
  }));
}

async function tabs(): Promise<Discovery["targets"]> {
  const all = await openTabs(await ownEndpoint());
  return all.map((tab) => ({ target: targetOfTab(tab, all), note: tab.title }));
}

/** Open windows, the tabs of the player's browser, and the devices that the adb server already knows. No port is scanned. */
export function discoverTargets(signal: AbortSignal): Promise<Discovery[]> {
  const attempt = (kind: Discovery["kind"], found: Promise<Discovery["targets"]>): Promise<Discovery> =>
    found.then(
      (targets) => ({ kind, targets }),
      (error: unknown) => ({ kind, targets: [], problem: messageOf(error) }),
    );
  return Promise.all([attempt("window", windows()), attempt("adb", devices(signal)), attempt("tab", tabs())]);
}
