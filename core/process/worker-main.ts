// A run's own process. A crash or an endless loop in a plugin or a native library ends only this run.
import { abortable } from "../base/clock.ts";
import { BotError } from "../base/errors.ts";
import type { BotEvent } from "../base/events.ts";
import { type Job, runJob } from "../run/job.ts";
import type { Look } from "../screen/history.ts";
import { HangMonitor } from "./hang-monitor.ts";
import { type FromWorker, HANG_MS, HEARTBEAT_MS, type ToWorker } from "./protocol.ts";

const cancel = new AbortController();
const fault = new AbortController();
let latest: Look | undefined;
let silentBeats = 0;
let isWaiting = false;
let pause: { over: Promise<void>; end(): void } | undefined;

const post = (message: FromWorker): Promise<unknown> =>
  new Promise((resolve) => (process.connected ? process.send?.(message, resolve) : resolve(undefined)));

function onEvent(event: BotEvent): void {
  silentBeats = 0;
  if (event.type === "paused" || event.type === "resumed") isWaiting = event.type === "paused";
  void post({ kind: "event", event });
}

function setPaused(paused: boolean): void {
  if (paused === (pause !== undefined)) return;
  pause?.end();
  let end = (): void => undefined;
  const over = new Promise<void>((resolve) => {
    end = resolve;
  });
  pause = paused ? { over, end } : undefined;
  const time = Math.round(latest?.time ?? 0);
  onEvent(paused ? { type: "paused", reason: "Press Resume to go on.", time } : { type: "resumed", time });
}

async function start(job: Job, frameFile: string): Promise<void> {
  const monitor = new HangMonitor(frameFile);
  const onEarlyExit = (): void => monitor.saveFrame();
  process.on("exit", onEarlyExit);
  setInterval(() => monitor.beat(), HEARTBEAT_MS / 2);
  const outcome = await runJob(job, {
    signal: cancel.signal,
    fault,
    onEvent,
    onLook(look) {
      if (look.id !== latest?.id) monitor.saw(look.frame);
      latest = look;
      silentBeats = 0;
    },
    async gate() {
      if (!pause) return false;
      await abortable(pause.over, cancel.signal);
      return true;
    },
  });
  process.off("exit", onEarlyExit);
  if (latest) await post({ kind: "frame", look: latest });
  await post({ kind: "end", outcome });
  process.exit();
}

process.on("message", (message: ToWorker) => {
  if (message.kind === "start") void start(message.job, message.frameFile);
  else if (message.kind === "cancel") cancel.abort();
  else if (message.kind === "pause") setPaused(message.paused);
  else void post({ kind: "frame", look: latest?.id === message.unless ? undefined : latest });
});
for (const cause of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(cause, () => cancel.abort());
process.on("uncaughtException", (error) => fault.abort(error));
setInterval(() => {
  void post({ kind: "alive" });
  if (isWaiting || ++silentBeats * HEARTBEAT_MS < HANG_MS) return;
  fault.abort(
    new BotError(
      "hung",
      `The plugin has neither looked nor acted for ${HANG_MS / 1000} s. Look for a promise that never settles.`,
    ),
  );
}, HEARTBEAT_MS);
