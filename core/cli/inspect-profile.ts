import { loadProfile, type Profile } from "../profile/load.ts";
import { ProfileSource } from "../profile/source.ts";
import { describeUses, usesOf } from "../profile/uses.ts";
import { printable } from "./printable.ts";

/** Loading a profile runs its code, so a command that only looks at one first says what that is. */
export async function loadWithNotice(name: string, set?: string[]): Promise<Profile> {
  for (const line of describeUses(await usesOf(await ProfileSource.open(name, set)))) console.error(printable(line));
  return loadProfile(name, set);
}
