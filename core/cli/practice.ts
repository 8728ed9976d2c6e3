import { untilAborted } from "../base/clock.ts";
import { UsageError } from "../base/errors.ts";
import { loadPlugin } from "../plugin/load.ts";
import { servePractice } from "../web/practice/routes.ts";
import { cancellation, EXIT } from "./exit.ts";

interface Options {
  seed: number;
  calm?: boolean;
  title?: string;
  port?: number;
  json?: boolean;
}

export default async function practice(name: string, { seed, calm, title, port, json }: Options): Promise<number> {
  const plugin = await loadPlugin(name, ".");
  if (!plugin.practice) throw new UsageError(`The plugin ${name} has no practice game. Give it a "practice" function.`);
  const signal = cancellation();
  const game = await plugin.practice({ seed, surprises: !calm });
  const server = await servePractice(game, title ?? `Tapwright practice: ${plugin.name}`, port);
  console.log(
    json
      ? JSON.stringify({ url: server.url })
      : `Play at ${server.url}\nOr let a bot: bot run <profile> --target browser:${server.url}\nCtrl+C stops it.`,
  );
  await untilAborted(signal);
  await server.close();
  console.log(json ? JSON.stringify(game.score) : `${game.score.solved} solved, ${game.score.mistakes} mistakes.`);
  return EXIT.cancelled;
}
