import logUpdate from "log-update";
import colours from "picocolors";
import type { Observable } from "rxjs";
import { describeEvent } from "../base/describe.ts";
import type { BotEvent } from "../base/events.ts";
import { printable } from "./printable.ts";

interface Row {
  state: string;
  completed: number;
  gestures: number;
  board: string[];
}

const REDRAW_MS = 100;
/** Events that stay on screen; the others only change the live rows. */
const LASTING: BotEvent["type"][] = [
  "started",
  "chore",
  "dialog",
  "log",
  "learned",
  "withheld",
  "recovery",
  "paused",
  "resumed",
];

function elapsed(ms: number): string {
  return new Date(ms).toISOString().slice(ms >= 3_600_000 ? 11 : 14, 19);
}

function follow(row: Row, event: BotEvent): void {
  if (event.type === "state") row.state = describeEvent(event);
  else if (event.type === "completed") row.completed = event.completed;
  else if (event.type === "board") row.board = event.rows;
  else if (event.type === "gesture" && !event.dryRun && event.gesture.kind !== "hover") row.gestures++;
  else if (event.type === "paused") row.state = "paused";
  else if (event.type === "resumed") row.state = "looking";
  else if (event.type === "error") row.state = colours.red("failed");
  else if (event.type === "ended" && row.state !== colours.red("failed")) row.state = colours.green("done");
}

/** On a terminal, a live row for each target and a lone target's board. Into a file or pipe, a plain log. */
export function showInTerminal(events: Observable<BotEvent>, targets: string[]): void {
  const began = performance.now();
  const isLive = process.stdout.isTTY;
  const rows = new Map<string, Row>(
    targets.map((target) => [target, { state: "starting", completed: 0, gestures: 0, board: [] }]),
  );
  const failures: string[] = [];
  const width = Math.max(...targets.map((target) => target.length));
  const redraw = (): void => {
    const time = colours.dim(elapsed(performance.now() - began));
    const lines = [...rows].map(
      ([target, row]) =>
        `${colours.cyan(target.padEnd(width))}  ${time}  ${colours.bold(`${row.completed} completed`)}  ${row.gestures} gestures  ${row.state}`,
    );
    const board = targets.length === 1 ? (rows.get(targets[0]) as Row).board : [];
    logUpdate(printable([...(board.length + 3 < process.stdout.rows ? board : []), ...lines].join("\n")));
  };
  const timer = isLive ? setInterval(redraw, REDRAW_MS) : undefined;
  const print = (text: string): void => {
    if (isLive) logUpdate.clear();
    console.log(printable(text));
  };
  events.subscribe((event) => {
    const row = rows.get(event.target ?? targets[0]) as Row;
    follow(row, event);
    const line = (): string => `${event.target ? `${event.target}  ` : ""}${describeEvent(event)}`;
    if (event.type === "error") failures.push(line());
    if (event.type === "summary") {
      clearInterval(timer);
      if (isLive) redraw();
      if (isLive) logUpdate.done();
      console.log(line());
      for (const failure of failures) console.error(colours.red(printable(failure)));
    } else if (LASTING.includes(event.type) || (event.type === "gesture" && event.dryRun)) print(line());
    else if (!isLive && ["state", "completed", "lost", "ended"].includes(event.type)) {
      if (event.type === "completed" && targets.length === 1 && row.board.length) print(row.board.join("\n"));
      print(`${elapsed(performance.now() - began)}  ${line()}`);
    }
  });
}
