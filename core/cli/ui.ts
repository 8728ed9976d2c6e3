import { untilAborted } from "../base/clock.ts";
import { serveDashboard } from "../web/dashboard/routes.ts";
import { openInBrowser } from "../web/open-in-browser.ts";
import { cancellation, EXIT } from "./exit.ts";

export default async function ui(
  file: string | undefined,
  { port, json }: { port?: number; json?: boolean },
): Promise<number> {
  const signal = cancellation();
  const dashboard = await serveDashboard({ port, file });
  console.log(json ? JSON.stringify({ url: dashboard.url }) : `The dashboard is at ${dashboard.url}\nCtrl+C stops it.`);
  openInBrowser(dashboard.url);
  await untilAborted(signal);
  await dashboard.close();
  return EXIT.cancelled;
}
