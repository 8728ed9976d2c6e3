import { start } from "./cli.js";
import { shared } from "./machine.js";

/** The referee's verdict on a profile. On a busy machine its display may not come up in time, before any bot has run. */
export async function refereed(game, profile, tries = 3) {
  const bot = [process.execPath, "core/cli/bot.js", "run", profile];
  const { lines, stderr } = await start(process.execPath, [shared("tools/referee.mjs"), ...game, "--", ...bot]).ended;
  if (tries > 1 && stderr.includes("gave up waiting for the window manager")) return refereed(game, profile, tries - 1);
  return { ...lines[0], stderr };
}
