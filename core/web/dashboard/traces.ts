import { BotError } from "../../base/errors.ts";
import type { BotEvent } from "../../base/events.ts";
import type { HistoryEntry } from "../../routine/history.ts";
import { parseTrace, type Trace } from "../../trace/reader.ts";
import { MAX_TRACE_BYTES } from "../../trace/writer.ts";
import { readBody } from "../messages.ts";
import { type Api, packed } from "./api.ts";
import type { Inspector } from "./inspector.ts";

/** What tells one trace from another. */
interface Origin {
  name: string;
  date: string;
  /** The failure that left it. */
  run?: HistoryEntry;
}

export interface Timeline extends Origin {
  id: number;
  events: BotEvent[];
  cutShort: boolean;
  lastFrame?: number;
}

const TRACES_KEPT = 6;

/** The traces that are open, each by its number, so that every tab has its own. */
export class Traces {
  /** The one that the command was started on. */
  first: Timeline | undefined;
  readonly #open = new Map<number, { trace: Trace; timeline: Timeline }>();
  #count = 0;

  add(trace: Trace, origin: Origin): Timeline {
    const timeline = {
      ...origin,
      id: ++this.#count,
      cutShort: trace.cutShort,
      events: trace.timeline.filter((record): record is BotEvent => record.type !== "look" && record.type !== "board"),
      lastFrame: trace.timeline.findLast((record) => record.type === "look")?.frame,
    };
    this.#open.set(timeline.id, { trace, timeline });
    this.#open.delete(timeline.id - TRACES_KEPT);
    return timeline;
  }

  timeline(id: number): Timeline | undefined {
    return this.#open.get(id)?.timeline ?? this.first;
  }

  trace(id: number): Trace {
    const open = this.#open.get(id);
    if (open) return open.trace;
    throw new BotError("no-trace", "That trace is no longer open. Open it again.");
  }
}

export function addTraceRoutes(api: Api, traces: Traces, inspector: Inspector): void {
  const frameOf = (query: URLSearchParams) => traces.trace(Number(query.get("trace"))).frame(Number(query.get("id")));
  api.get("/trace", (_, query) => traces.timeline(Number(query.get("trace"))));
  api.post("/trace", async (request, query) => {
    const name = query.get("name") ?? "The file";
    const trace = parseTrace(await readBody(request, 2 * MAX_TRACE_BYTES), name);
    return traces.add(trace, { name, date: query.get("date") ?? new Date().toISOString() });
  });
  api.get("/trace-frame", (_, query) => packed({ id: 0, frame: frameOf(query) }));
  api.post("/inspect-trace-frame", (_, query) => packed(inspector.freeze(frameOf(query))));
}
