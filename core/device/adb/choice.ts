import { BotError } from "../../base/errors.ts";

export interface AdbEntry {
  serial: string;
  /** "device" when it is ready. */
  state: string;
  /** The other names under which adb lists this same device. */
  aliases?: string[];
}

/** What is wrong with a device in this state, and what to do. */
export function troubleWith({ serial, state }: AdbEntry): BotError | undefined {
  if (state === "device") return undefined;
  if (state === "unauthorized" || state === "authorizing") {
    return new BotError(
      "adb-unauthorised",
      `${serial} has not authorised this computer. Unlock it and accept "Allow USB debugging".`,
    );
  }
  if (state.startsWith("no permissions"))
    return new BotError(
      "adb-no-permission",
      `This user may not open ${serial}. Add a udev rule for it, or join the plugdev group.`,
    );
  return new BotError(
    "adb-offline",
    `${serial} is ${state}. Plug it in again or restart the emulator, then run "adb reconnect offline".`,
  );
}

/** The one that is named, by any of its names, or else the only one. */
export function chooseDevice(devices: AdbEntry[], serial?: string): AdbEntry {
  const ready = devices.filter(({ state }) => state === "device");
  const unnamed = ready.length ? ready : devices.slice(0, 1);
  const found = serial ? devices.filter((device) => namesOf(device).includes(serial)) : unnamed;
  const listed = devices.map((device) => `\n  --target adb:${device.serial}`).join("");
  if (found.length > 1)
    throw new BotError("several-devices", `${found.length} devices are connected. Choose one, or adb:all:${listed}`);
  if (!found.length) {
    const fix =
      'Plug in a phone with USB debugging on, or start the emulator and use --target adb:127.0.0.1:<its port>, which runs "adb connect" for you.';
    throw new BotError(
      "no-device",
      `adb has no device${serial ? ` "${serial}"` : ""}. ${fix}${listed && ` Connected now:${listed}`}`,
    );
  }
  const trouble = troubleWith(found[0]);
  if (trouble) throw trouble;
  return found[0];
}

export function namesOf({ serial, aliases = [] }: AdbEntry): string[] {
  return [serial, ...aliases];
}

/** adb names an emulator by its console's port, and reaches it on the next one. */
function portOf(serial: string): number | undefined {
  const [, consolePort, port] = serial.match(/^(?:emulator-(\d+)|(?:127\.0\.0\.1|localhost):(\d+))$/) ?? [];
  if (consolePort) return Number(consolePort) + 1;
  return port ? Number(port) : undefined;
}

/** One entry for each device, under its first ready name. `identities` holds what some of them say of themselves. */
export function withoutTwins(entries: AdbEntry[], identities: ReadonlyMap<string, string | undefined>): AdbEntry[] {
  const marksOf = (serial: string): unknown[] => [portOf(serial), identities.get(serial)].filter(Boolean);
  const areTwins = (a: string, b: string): boolean => marksOf(a).some((mark) => marksOf(b).includes(mark));
  const isReady = ({ state }: AdbEntry): number => Number(state === "device");
  const devices: AdbEntry[] = [];
  for (const entry of entries.toSorted((a, b) => isReady(b) - isReady(a) || b.serial.localeCompare(a.serial))) {
    const twin = devices.find((device) => namesOf(device).some((name) => areTwins(name, entry.serial)));
    if (twin) twin.aliases = [...(twin.aliases ?? []), entry.serial];
    else devices.push({ ...entry });
  }
  return entries.flatMap(({ serial }) => devices.filter((device) => device.serial === serial));
}
