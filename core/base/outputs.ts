// An output never destroys an input, nor a file of another kind. These are asked before any work.
import { closeSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { UsageError } from "./errors.ts";

const HEAD_BYTES = 64;

/** Undefined for what is not there, and for a device or a pipe, which hold nothing to lose. */
function fileAt(path: string): Stats | undefined {
  try {
    const info = statSync(path);
    return info.isFile() ? info : undefined;
  } catch {
    return undefined;
  }
}

/** By the file itself, so that a link or another spelling of its path makes no difference. */
export function refuseIfInput(output: string, inputs: readonly string[]): void {
  const existing = fileAt(output);
  const isSame = (other: Stats | undefined): boolean => other?.dev === existing?.dev && other?.ino === existing?.ino;
  if (existing && inputs.some((input) => isSame(fileAt(input))))
    throw new UsageError(`${output} is also an input, and would be overwritten. Choose another name.`);
}

export function refuseIfOtherKind(output: string, kind: string, startsAsKind: (head: Buffer) => unknown): void {
  if (!fileAt(output)?.size) return;
  const head = Buffer.alloc(HEAD_BYTES);
  const descriptor = openSync(output, "r");
  readSync(descriptor, head);
  closeSync(descriptor);
  if (!startsAsKind(head))
    throw new UsageError(`${output} is not ${kind}, and would be overwritten by one. Choose another name.`);
}
