import { start } from "./cli.js";
import { shared } from "./machine.js";

/** The referee's verdict on `bot run` with these arguments. On a busy machine its display may not come up in time, before any bot has run. */
export async function refereed(game, run, tries = 3) {
  const bot = [process.execPath, "core/cli/bot.js", "run", ...run];
  const { lines, stderr } = await start(process.execPath, [shared("tools/referee.mjs"), ...game, "--", ...bot]).ended;
  if (tries > 1 && stderr.includes("gave up waiting for the window manager")) return refereed(game, run, tries - 1);
  return { ...lines[0], stderr };
}
