import { once } from "node:events";
import { serveDashboard } from "../dashboard/server.ts";
import { openInBrowser } from "../page-server.ts";
import { cancellation, EXIT } from "./exit.ts";

export default async function ui(
  file: string | undefined,
  { port, json }: { port?: number; json?: boolean },
): Promise<number> {
  const signal = cancellation();
  const dashboard = await serveDashboard({ port, file });
  console.log(json ? JSON.stringify({ url: dashboard.url }) : `The dashboard is at ${dashboard.url}\nCtrl+C stops it.`);
  openInBrowser(dashboard.url);
  if (!signal.aborted) await once(signal, "abort");
  await dashboard.close();
  return EXIT.cancelled;
}
