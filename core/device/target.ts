import { UsageError } from "../errors.ts";

export type Target =
  | { kind: "window"; title: string }
  | { kind: "adb"; serial?: string }
  | { kind: "browser"; url: string }
  | { kind: "practice"; seed: number }
  | { kind: "replay"; file: string };

const FORMS = "window:<title>, adb, adb:<serial>, browser:<url>, practice, practice:<seed> or replay:<trace>";

export function parseTarget(text: string): Target {
  const [kind, ...parts] = text.split(":");
  const rest = parts.join(":");
  if (kind === "window" && rest) return { kind, title: rest };
  if (kind === "adb") return { kind, serial: rest || undefined };
  if (kind === "browser" && rest) {
    if (/^(https?|file):/i.test(rest) && URL.canParse(rest)) return { kind, url: rest };
    throw new UsageError(`"${rest}" is not a web address. Write it in full, as in browser:https://example.com/game.`);
  }
  if (kind === "practice") {
    if (/^\d{0,9}$/.test(rest)) return { kind, seed: Number(rest || 1) };
    throw new UsageError(`"${rest}" is not a seed. Use a whole number, as in practice:7.`);
  }
  if (kind === "replay" && rest) return { kind, file: rest };
  throw new UsageError(`"${text}" is not a target. Use ${FORMS}.`);
}
