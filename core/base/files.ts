import { readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { BotError, codeOf, messageOf } from "./errors.ts";

export const MEGABYTE = 2 ** 20;

/** A path inside this package, the same from the source and from the build. */
export function packagePath(relative: string): string {
  const root = import.meta.url.endsWith(".js") ? "../../../" : "../../";
  return fileURLToPath(new URL(root + relative, import.meta.url));
}

/** A plugin or service named by its file, not as a package. */
export function isPath(name: string): boolean {
  return name.startsWith(".") || isAbsolute(name) || /\.[cm]?[jt]s$/.test(name);
}

export async function readBytes(file: string, maxBytes: number): Promise<Buffer> {
  try {
    const info = await stat(file);
    if (info.isDirectory()) throw new BotError("not-a-file", `${file} is a folder. Name a file in it.`);
    if (info.size > maxBytes) {
      const size = (info.size / MEGABYTE).toFixed(1);
      throw new BotError(
        "too-large",
        `${file} is ${size} MB, past the limit of ${maxBytes / MEGABYTE} MB. Use a smaller file.`,
      );
    }
    return await readFile(file);
  } catch (error) {
    if (error instanceof BotError) throw error;
    if (codeOf(error) === "ENOENT") throw new BotError("not-found", `There is no file ${file}. Check the path.`);
    throw new BotError("unreadable", `Cannot read ${file}: ${messageOf(error)}`);
  }
}

/** Text however an editor saved it: UTF-8, UTF-16 or Windows-1252, with any line ending. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] && bytes[1] === 0))
    text = new TextDecoder("utf-16le").decode(bytes);
  else if ((bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1]))
    text = new TextDecoder("utf-16be").decode(bytes);
  else {
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      text = new TextDecoder("windows-1252").decode(bytes);
    }
  }
  return text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
}

/** Writes beside the file and renames, so that a full disk leaves an earlier file whole. */
export async function writeWhole(file: string, content: Uint8Array | string): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  const draft = existing && !existing.isFile() ? file : `${file}.${process.pid}.part`;
  try {
    await writeFile(draft, content);
    if (draft !== file) await rename(draft, file);
  } catch (error) {
    if (draft !== file) await rm(draft, { force: true }).catch(() => undefined);
    throw new BotError(
      "unwritable",
      `Cannot write ${file} (${codeOf(error)}). Check that its folder exists and has room.`,
    );
  }
}
