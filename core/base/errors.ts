/** A failure that a person can act on: its message names the cause and the next step. */
export class BotError extends Error {
  override name = "BotError";

  constructor(
    /** A stable, kebab-case name for programs to test. */
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** A wrong command line or profile: exit status 2. */
export class UsageError extends BotError {
  constructor(message: string) {
    super("usage", message);
  }
}

/** The screen changed between planning a gesture and making it. Machines answer by looking again. */
export class StaleFrameError extends BotError {
  constructor(
    message: string,
    /** The gesture was sent before that was known. */
    readonly mayHaveLanded: boolean = false,
  ) {
    super("stale-frame", message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Of a library's message, which may go on with advice or a log of its own. */
export function firstLineOf(error: unknown): string {
  return messageOf(error).split("\n")[0];
}

export function codeOf(error: unknown): string {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === "string" ? code : "failed";
}

/** How Node, WebAssembly and the system say it. */
export const OUT_OF_MEMORY = /out of memory|allocation failed|cannot allocate|could not allocate|bad_alloc|\(OOM\)/i;

export const OUT_OF_MEMORY_FAILURE = {
  code: "out-of-memory",
  message:
    "The run ran out of memory. It needs about 700 MB: close other programs, or raise its limit. A plugin of your own may be leaking.",
};
