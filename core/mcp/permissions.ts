// What an agent may not do, unless the person who started the server has said so.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { BotError } from "../base/errors.ts";
import { packagePath } from "../base/files.ts";
import { partsOf, valuesUnder } from "../profile/includes.ts";
import { locateProfile, ProfileSource } from "../profile/source.ts";
import { usesOf } from "../profile/uses.ts";

/** The flags of `bot mcp`. */
export interface Permissions {
  /** With any, no other may be opened. */
  targets: readonly string[];
  /** Profiles that may run code, read secrets and do all else that they say. */
  trusted: readonly string[];
  realMoney: boolean;
  adverts: boolean;
}

const refusal = (message: string): BotError => new BotError("not-allowed", message);
const ASK = "Only the person who starts the server can allow it, with";

/** Through links, as far as the path exists. */
function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(resolve(path))), basename(path));
}

function isInside(folder: string, path: string): boolean {
  const way = relative(realpathSync(folder), realPathOf(path));
  return !isAbsolute(way) && way.split(/[\\/]/)[0] !== "..";
}

export function requireInWorkingFolder(path: string): void {
  if (!isInside(".", path)) throw refusal(`${path} is outside the server's working folder. Give a path inside it.`);
}

export function requireTargetAllowed(target: string, { targets }: Permissions): void {
  if (targets.includes(target)) return;
  if (targets.length) throw refusal(`The server may open only ${targets.join(", ")}.`);
  const url = /^browser:file:/i.test(target) ? new URL(target.slice("browser:".length)) : undefined;
  // A browser would show any file, and a VNC server is sent an answer that is made of the password.
  const isPage = url && /\.html?$/i.test(url.pathname) && isInside(".", fileURLToPath(url));
  const isRemoteDesktop = /^vnc:(?!(localhost|127\.0\.0\.1):)/.test(target);
  if ((url && !isPage) || isRemoteDesktop || target.startsWith("replay:"))
    throw refusal(`That target may not be opened. ${ASK} --target.`);
}

function requireGuardKept(tree: unknown, { realMoney, adverts }: Permissions): void {
  const has = (key: string): boolean => valuesUnder(tree, key).some((value) => value !== false);
  if (!realMoney && has("spendRealMoney")) throw refusal(`Real money may not be spent. ${ASK} --allow-real-money.`);
  if (!adverts && has("watchAdvert")) throw refusal(`No advert may be started. ${ASK} --allow-adverts.`);
}

export function requireStepsAllowed(steps: unknown, permissions: Permissions): void {
  requireGuardKept(steps, permissions);
  const [key] = ["plugin", "machine", "image", "evidence", "screenshot"].filter(
    (one) => valuesUnder(steps, one).length,
  );
  if (key)
    throw refusal(`"${key}" cannot be used here. Tap an element by its id, or play a machine with the tool "run".`);
  if (/\$\{env\./.test(JSON.stringify(steps))) throw refusal("The environment may not be read.");
}

/** Gives the profile's file. None of its code has run by then. */
export async function requireProfileAllowed(name: string, permissions: Permissions): Promise<string> {
  const isShipped = !existsSync(name) && isInside(packagePath("profiles"), locateProfile(name));
  const file = locateProfile(name);
  if (isShipped || permissions.trusted.some((one) => realPathOf(one) === realPathOf(file))) return file;
  requireInWorkingFolder(file);
  const source = await ProfileSource.open(file);
  const parts = await partsOf(source, requireInWorkingFolder);
  const trees = parts.map((part) => part.source.value);
  requireGuardKept(trees, permissions);
  const { code, secrets } = await usesOf(source);
  const [setting] = ["userData", "endpoint", "host"].filter((key) => valuesUnder(source.value.device, key).length);
  const risk =
    (code.length && "runs code") || (secrets.length && "reads the environment") || (setting && `sets ${setting}`);
  if (risk) throw refusal(`${name} ${risk}. ${ASK} --trust ${name}.`);
  return file;
}
