export const EXIT = { done: 0, failed: 1, usage: 2, cancelled: 130 } as const;

/** Aborts on Ctrl+C, a termination request, or a closed terminal. */
export function cancellation(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  return controller.signal;
}

/** For a command that holds nothing. A handler cannot run while this thread computes, so its work must come in short turns. */
export function exitWhenCancelled(): void {
  cancellation().addEventListener("abort", () => process.exit(EXIT.cancelled));
}

let hasOutputFailed = false;

/** Stops the command as a cancellation does, though it has failed. */
export function failForOutput(): void {
  hasOutputFailed = true;
  process.on("exit", () => {
    process.exitCode = EXIT.failed;
  });
}

export function sayCancelled(): void {
  if (!hasOutputFailed) console.error("Cancelled.");
}

/** While a user's code loads here, what it prints must stay out of our output. */
export async function withStdoutOnStderr<T>(work: () => Promise<T>): Promise<T> {
  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    return await work();
  } finally {
    process.stdout.write = write;
  }
}
