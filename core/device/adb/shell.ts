/** Runs a stock command on one device, and gives all that it printed. `extraMs` is how long it may take beyond the usual. */
export type Shell = (command: string, signal: AbortSignal, extraMs?: number) => Promise<Buffer>;
