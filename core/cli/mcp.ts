import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { untilAborted } from "../base/clock.ts";
import { AgentSession } from "../mcp/agent-session.ts";
import { createServer } from "../mcp/server.ts";
import { cancellation, EXIT } from "./exit.ts";

interface Options {
  target?: string[];
  trust?: string[];
  set?: string[];
  allowRealMoney?: boolean;
  allowAdverts?: boolean;
}

export default async function mcp(options: Options): Promise<number> {
  const { target: targets = [], trust: trusted = [], set = [], allowRealMoney = false, allowAdverts = false } = options;
  // Stdout is the protocol's, whatever a trusted plugin prints.
  Object.assign(console, { log: console.error, info: console.error, debug: console.error });
  const [cancelled, gone] = [cancellation(), new AbortController()];
  process.stdin.on("close", () => gone.abort());
  const session = new AgentSession(AbortSignal.any([cancelled, gone.signal]));
  const permissions = { targets, trusted, realMoney: allowRealMoney, adverts: allowAdverts };
  const serving = serveStdio(() => createServer(session, permissions, set));
  await untilAborted(session.signal);
  await session.close();
  await serving.close();
  return cancelled.aborted ? EXIT.cancelled : EXIT.done;
}
