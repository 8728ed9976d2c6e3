import { discoverTargets } from "../device/discover.ts";
import { cancellation, EXIT } from "./exit.ts";
import { printable } from "./printable.ts";

export default async function targets({ json }: { json?: boolean }): Promise<number> {
  const found = await discoverTargets(cancellation());
  for (const { kind, targets, problem } of found)
    if (!targets.length) console.error(`No ${kind} targets. ${problem ?? ""}`.trim());
  for (const { target, note } of [
    ...found.flatMap(({ targets }) => targets),
    { target: "practice", note: "the plugin's own practice game" },
  ]) {
    console.log(
      json
        ? JSON.stringify({ target, note })
        : printable(`--target "${target}"${note ? `  # ${note.replaceAll("\n", " ")}` : ""}`),
    );
  }
  return EXIT.done;
}
