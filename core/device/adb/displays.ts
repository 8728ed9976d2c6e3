import { BotError } from "../../base/errors.ts";
import type { Shell } from "./shell.ts";

/**
 * `input` names a display by its logical number, and `screencap` by its physical id. Left to itself `screencap` takes
 * the first, which on a folded phone is the dark one.
 */
export async function hasSeveralDisplays(shell: Shell, signal: AbortSignal): Promise<boolean> {
  const listed = String(await shell("dumpsys SurfaceFlinger --display-id", signal));
  return (listed.match(/^Display \d+ /gm) ?? []).length > 1;
}

/** From what `dumpsys display` prints. Folding a phone changes the answer. */
export function parsePhysicalId(dump: string, logical: number): string | undefined {
  const viewports = dump.match(/DisplayViewport\{[^}]*\}/g) ?? [];
  const active = viewports.filter((viewport) => !viewport.includes("isActive=false"));
  const own = [...active, ...viewports].find((viewport) => viewport.includes(` displayId=${logical},`));
  const described = dump.match(new RegExp(`DisplayInfo\\{"[^\\n]*?displayId ${logical}\\b[^\\n]*`))?.[0];
  return (own ?? described)?.match(/uniqueId[= ]['"]local:(\d+)/)?.[1];
}

/** Undefined where the default display has no id of this kind, as before Android 10. */
export async function physicalIdOf(shell: Shell, logical: number, signal: AbortSignal): Promise<string | undefined> {
  const id = parsePhysicalId(String(await shell("dumpsys display", signal)), logical);
  if (id || logical === 0) return id;
  throw new BotError(
    "no-display",
    `The game is on display ${logical}, which screencap cannot reach. Move it to the main one; in MuMu, turn off keeping apps alive.`,
  );
}
