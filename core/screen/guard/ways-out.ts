import { centreOf, contains, grown } from "../../base/geometry.ts";
import type { TextLine } from "../../recognition/text/ocr.ts";
import { gameColumns } from "../../vision/panels.ts";
import { resembles, says } from "../../vision/text/wording.ts";
import { type Locator, locator, type Miss, refusal } from "../locator.ts";
import { linesOn } from "../text.ts";
import { ruleAllowing } from "./advice.ts";
import { approved } from "./game-bounds.ts";
import { judgeOn, type Purpose } from "./judge.ts";
import { harmAmong } from "./layer.ts";
import { ACKNOWLEDGEMENTS, CLOSINGS, REFUSALS, SKIPS } from "./words.ts";

/** The label that closes a pop-up and agrees to nothing. `extraLabels` are a profile's own. */
export function popUpExit(extraLabels: readonly string[] = []): Locator<TextLine> {
  const kinds: [readonly string[], Purpose][] = [
    [REFUSALS, "leave"],
    [extraLabels, "leave by this label"],
    [[...CLOSINGS, ...SKIPS, ...ACKNOWLEDGEMENTS], "leave"],
  ];
  return locator("a pop-up's way out", async (frame, eyes) => {
    const isLabel = (labels: readonly string[]) => (line: TextLine) =>
      !line.dimmed && !line.unread && says(line.text, labels) && contains(gameColumns(frame), centreOf(line.box));
    const quick = await linesOn(frame, eyes, (lines) => lines.some(isLabel(REFUSALS)));
    const isMisread = ({ text, dimmed }: TextLine): boolean =>
      !dimmed && kinds.some(([labels]) => resembles(text, labels));
    const reread = async (line: TextLine): Promise<TextLine[]> => {
      const near = grown(line.box, line.box.height / 2);
      const careful = isMisread(line) ? await eyes.ocr.read(frame, undefined, { near }) : [];
      return careful.length ? careful.filter(({ box }) => contains(near, centreOf(box))) : [line];
    };
    const seen: TextLine[] = [];
    for (const line of quick) seen.push(...(quick.some(isLabel(REFUSALS)) ? [line] : await reread(line)));
    let refused: Miss | undefined;
    for (const [labels, purpose] of kinds) {
      for (const label of seen.filter(isLabel(labels))) {
        const verdict = await judgeOn(frame, eyes, seen, label, purpose);
        if (typeof verdict !== "string") return approved(label);
        refused ??= refusal(`"${label.text}" is not safe: ${verdict}`, ruleAllowing(seen, label.box, verdict));
      }
    }
    const lit = seen.filter((line) => !line.dimmed);
    const lastButton = lit.findLast(({ plate }) => plate);
    const reason = harmAmong(lit) ?? "nothing on screen is known to be safe to tap";
    return refused ?? refusal(reason, lastButton && ruleAllowing(seen, lastButton.box, reason));
  });
}
