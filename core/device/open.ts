import { UsageError } from "../errors.ts";
import type { Device, DeviceContext } from "./device.ts";
import type { PracticeFactory } from "./practice/game.ts";
import type { DeviceSettings } from "./settings.ts";
import type { Target } from "./target.ts";

export interface OpenOptions extends DeviceContext {
  settings: DeviceSettings;
  practice?: PracticeFactory;
  /** False when the run only looks. */
  startApp: boolean;
}

/** Each target's code, native or heavy, loads only when it is chosen. */
export async function openDevice(target: Exclude<Target, { kind: "replay" }>, options: OpenOptions): Promise<Device> {
  const { settings, practice } = options;
  switch (target.kind) {
    case "window":
      return (await import("./desktop/open.ts")).openWindow(target.title, options);
    case "adb":
      return (await import("./adb/adb-device.ts")).openAdb(target.serial, settings.adb, options);
    case "browser":
      return (await import("./browser/browser-device.ts")).openBrowser(target.url, settings.browser, options);
    case "practice": {
      if (!practice)
        throw new UsageError("This profile's plugin has no practice game. Choose a window, adb or browser target.");
      const { PracticeDevice } = await import("./practice/practice-device.ts");
      return new PracticeDevice(await practice({ seed: target.seed, surprises: settings.practice.surprises }));
    }
  }
}
