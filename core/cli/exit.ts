export const EXIT = { done: 0, failed: 1, usage: 2, cancelled: 130 } as const;

/** Aborts on Ctrl+C, a termination request, or a closed terminal. */
export function cancellation(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  return controller.signal;
}
