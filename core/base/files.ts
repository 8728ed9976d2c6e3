import { isUtf8 } from "node:buffer";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import envPaths from "env-paths";
import { BotError, codeOf, messageOf } from "./errors.ts";

export const MEGABYTE = 2 ** 20;

/** A path inside this package, the same from the source and from the build. */
export function packagePath(relative: string): string {
  const root = import.meta.url.endsWith(".js") ? "../../../" : "../../";
  return fileURLToPath(new URL(root + relative, import.meta.url));
}

/** Where the bot keeps what it remembers between runs. */
export function dataFolder(): string {
  return process.env.TAPWRIGHT_STORE || envPaths("tapwright", { suffix: "" }).data;
}

/** The present moment as part of a file's name, in an order that sorts. */
export function timestamp(): string {
  return new Date().toISOString().replace(/[:.]/g, "-");
}

/** Screens and logs may show what a player typed, so what we make is for its owner alone. */
export const PRIVATE = { file: 0o600, folder: 0o700 };

export async function makePrivateFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: PRIVATE.folder }).catch((error: unknown) => {
    throw new BotError(
      "unwritable",
      `Cannot make the folder ${folder} (${codeOf(error)}). Check its path and its rights.`,
    );
  });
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

/** For text however an editor saved it: UTF-8, UTF-16 or Windows-1252. It drops a byte-order mark. */
export function decoderFor(bytes: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252"));
}

/** With plain line endings, and plain spaces for those that come of pasting from a page. */
export function withPlainSpacing(text: string): string {
  return text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
}

export function decodeText(bytes: Uint8Array): string {
  return withPlainSpacing(decoderFor(bytes).decode(bytes));
}

/** Replaces a file in one step, so that a full disk or a kill leaves an earlier file whole. */
export async function writeWhole(file: string, content: Uint8Array | string): Promise<void> {
  const { default: writeAtomically } = await import("write-file-atomic");
  const old = await stat(file).catch(() => undefined);
  const options = old ? {} : { mode: PRIVATE.file };
  try {
    await (old?.isFile() === false
      ? writeFile(file, content)
      : writeAtomically(file, content as Buffer | string, options));
  } catch (error) {
    throw new BotError(
      "unwritable",
      `Cannot write ${file} (${codeOf(error)}). Check that its folder exists and has room.`,
    );
  }
}
