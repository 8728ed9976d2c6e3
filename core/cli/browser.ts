import { UsageError } from "../base/errors.ts";
import { ownProfileFolder, startOwnBrowser } from "../device/browser/own-browser.ts";
import { browserTarget } from "../device/browser/target.ts";
import { cancellation, EXIT } from "./exit.ts";

export default async function browser(url: string | undefined, { json }: { json?: boolean }): Promise<number> {
  const problem = url && browserTarget.check?.(url);
  if (problem) throw new UsageError(problem.replace("browser:", ""));
  const pid = await startOwnBrowser(url, cancellation());
  const advice = `The browser is open, with its profile in ${ownProfileFolder()}.\nSign in to your game there, and leave it open. "bot targets" lists its tabs.`;
  console.log(json ? JSON.stringify({ pid, profile: ownProfileFolder() }) : advice);
  return EXIT.done;
}
