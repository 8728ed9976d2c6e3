import { untilAborted } from "../base/clock.ts";
import { serveEndpoint } from "../web/endpoint/routes.ts";
import { isLoopback, newToken } from "../web/guards.ts";
import { cancellation, EXIT } from "./exit.ts";

interface Options {
  host: string;
  port: number;
  plugin?: string[];
  timeout: number;
  queue: number;
  json?: boolean;
}

export default async function serve({ host, port, plugin, timeout, queue, json }: Options): Promise<number> {
  const signal = cancellation();
  // Taken from the environment, since a command line shows in every process list.
  const token = process.env.TAPWRIGHT_TOKEN || (isLoopback(host) ? undefined : newToken());
  const server = await serveEndpoint({ host, port, token, plugins: plugin, deadlineMs: timeout * 1000, queue });
  const page = token ? `${server.url}?token=${encodeURIComponent(token)}` : server.url;
  console.log(
    json
      ? JSON.stringify({ url: server.url, token })
      : `Drop a photo at ${page}\nOr POST it to ${server.url}v1/<plugin>/read or /solve. Ctrl+C stops it.`,
  );
  await untilAborted(signal);
  await server.close();
  return EXIT.cancelled;
}
