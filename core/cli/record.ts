import { untilAborted } from "../base/clock.ts";
import { Recorder } from "../recorder/recorder.ts";
import { serveDashboard } from "../web/dashboard/routes.ts";
import { openInBrowser } from "../web/open-in-browser.ts";
import { cancellation, EXIT } from "./exit.ts";
import { printable } from "./printable.ts";

interface Options {
  target?: string;
  set?: string[];
  chore?: string;
  port?: number;
  json?: boolean;
}

export default async function record(
  profile: string | undefined,
  { target, set, chore, port, json }: Options,
): Promise<number> {
  const signal = cancellation();
  const recorder = await Recorder.open({ profile, target, set, chore }, signal);
  try {
    const dashboard = await serveDashboard({ port, recorder });
    console.log(
      json
        ? JSON.stringify({ url: dashboard.url })
        : `Record at ${dashboard.url}\nSave there, and then Ctrl+C stops it.`,
    );
    openInBrowser(dashboard.url);
    await untilAborted(signal);
    await dashboard.close();
  } finally {
    const unsaved = await recorder.close();
    if (unsaved) console.error(printable(`Your unsaved steps are kept. Go on with: npx tapwright record "${unsaved}"`));
  }
  return EXIT.cancelled;
}
