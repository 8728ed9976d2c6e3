import { realClock } from "../../base/clock.ts";
import { BotError } from "../../base/errors.ts";
import type { Shell } from "./shell.ts";
import { readWindowState } from "./windows.ts";

const UNLOCK = { withinMs: 3000, pollMs: 200 };

/** Wakes the device, and passes a lock screen that asks for nothing. No setting is changed. */
export async function unlock(shell: Shell, serial: string, signal: AbortSignal): Promise<void> {
  const isLocked = async (): Promise<boolean> => (await readWindowState(shell, {}, signal)).isLocked;
  await shell("input keyevent KEYCODE_WAKEUP", signal);
  for (const deadline = realClock.now() + UNLOCK.withinMs; await isLocked(); ) {
    if (realClock.now() > deadline)
      throw new BotError(
        "locked",
        `${serial} is locked with a PIN, pattern or password, which the bot never enters. Unlock it by hand, and run again.`,
      );
    await shell("wm dismiss-keyguard", signal);
    await realClock.sleep(UNLOCK.pollMs, signal);
  }
}

async function launcherOf(shell: Shell, app: string, signal: AbortSignal): Promise<string | undefined> {
  const component = `${app.replaceAll(".", "\\.")}/[\\w.$]+`;
  const resolved = await shell(
    `cmd package resolve-activity --brief -c android.intent.category.LAUNCHER ${app}`,
    signal,
  );
  const found = String(resolved).match(new RegExp(`^${component}`, "m"))?.[0];
  if (found) return found;
  // Before Android 7 there is no `cmd`.
  const described = String(await shell(`dumpsys package ${app}`, signal));
  return described.match(new RegExp(`android\\.intent\\.action\\.MAIN:\\s+\\w+ (${component})`))?.[1];
}

/** As a tap on its icon would. `monkey` would do it in one command, but switches auto-rotate on as it ends. */
export async function launch(shell: Shell, serial: string, app: string, signal: AbortSignal): Promise<void> {
  const launcher = await launcherOf(shell, app, signal);
  if (!launcher)
    throw new BotError("no-app", `${serial} does not have the app ${app}. Install it, or change device.adb.app.`);
  const intent = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";
  const reply = String(await shell(`am start ${intent} -n '${launcher}'`, signal));
  const refusal = reply.match(/^(Error|.*Exception).*/m)?.[0];
  if (refusal) throw new BotError("app-failed", `${serial} did not start ${app} (${refusal}). Open it by hand.`);
}
