// A script that is interrupted or throws must first let go of the keys and buttons that it holds.

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const closers = new Set<() => Promise<void>>();

const closeAll = (): Promise<unknown> => Promise.allSettled([...closers].map((close) => close()));

/** A script that has a handler of its own decides for itself. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) === 1) void closeAll().then(() => process.kill(process.pid, signal));
}

function onUncaught(error: unknown): void {
  if (process.listenerCount("uncaughtException") > 1) return;
  console.error(error);
  void closeAll().then(() => process.exit(1));
}

function listen(method: "on" | "off"): void {
  for (const signal of SIGNALS) process[method](signal, onSignal);
  process[method]("uncaughtException", onUncaught);
  process[method]("beforeExit", closeAll);
}

/** Gives `close`, which is also called before the process ends. The process then ends as it would have. */
export function closingBeforeExit(close: () => Promise<void>): () => Promise<void> {
  const closeOnce = async (): Promise<void> => {
    await close();
    if (closers.delete(closeOnce) && !closers.size) listen("off");
  };
  if (!closers.size) listen("on");
  closers.add(closeOnce);
  return closeOnce;
}
