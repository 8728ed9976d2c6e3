import { resolve } from "node:path";
import { locateProfile } from "../profile/source.ts";
import { type HistoryEntry, readHistory } from "../routine/history.ts";
import { EXIT } from "./exit.ts";
import { printable } from "./printable.ts";

function linesOf({ startedAt, outcome, chore, profile, target, log, frameFile, traceFile }: HistoryEntry): string[] {
  const files = [frameFile && `Picture: ${frameFile}`, traceFile && `Trace: ${traceFile}`].flatMap(
    (line) => line ?? [],
  );
  const details = [...log, ...files].map((line) => `    ${line.replaceAll("\n", "\n    ")}`);
  return [
    `${new Date(startedAt).toLocaleString()}  ${outcome.padEnd(9)}  ${chore}  (${profile} on ${target})`,
    ...details,
  ];
}

export default async function history(profile: string | undefined, { json }: { json?: boolean }): Promise<number> {
  const { entries, unreadable } = await readHistory(profile && resolve(locateProfile(profile)));
  for (const entry of entries) console.log(json ? JSON.stringify(entry) : printable(linesOf(entry).join("\n")));
  if (!entries.length && !json) console.log("Nothing has run yet.");
  for (const file of unreadable)
    console.error(
      printable(`${file} is damaged or of a later version, and was left out. Update Tapwright, or delete it.`),
    );
  return EXIT.done;
}
