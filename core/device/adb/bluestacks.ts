// BlueStacks on Hyper-V takes a new adb port at each start, and writes it in its configuration file.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BotError } from "../../base/errors.ts";

const NAME = /^bluestacks(?::(.+))?$/i;

/** Each instance's address, by its name. */
function instances(): Map<string, string> {
  const file = join(process.env.ProgramData ?? "C:\\ProgramData", "BlueStacks_nxt", "bluestacks.conf");
  try {
    const lines = readFileSync(file, "utf8").matchAll(/^bst\.instance\.([^.]+)\.status\.adb_port="(\d+)"/gm);
    return new Map([...lines].map(([, name, port]) => [name, `127.0.0.1:${port}`]));
  } catch {
    return new Map();
  }
}

/** For `bluestacks[:<instance>]`, or the address that an instance has now: the way to its address at any later time. */
export function blueStacksAddress(wanted: string): (() => string) | undefined {
  const all = instances();
  const [isNamed, asked] = wanted.match(NAME) ?? [];
  const names = [...all.keys()].filter((name) => (isNamed ? (asked ?? name) === name : all.get(name) === wanted));
  if (names.length === 1) return () => instances().get(names[0]) ?? (all.get(names[0]) as string);
  if (!isNamed) return undefined;
  const choices = [...all.keys()].map((name) => `\n  --target adb:bluestacks:${name}`).join("");
  throw new BotError(
    "no-device",
    choices
      ? `Choose one instance of BlueStacks:${choices}`
      : "BlueStacks' settings were not found. Name its address, as in adb:127.0.0.1:5555.",
  );
}
