import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Action } from "../../machine/bot.ts";
import type { State } from "../../machine/machine.ts";
import { describeAs } from "../../machine/outline.ts";
import { colour } from "../../screen/colour.ts";
import { image } from "../../screen/image.ts";
import { gone, type Locator } from "../../screen/locator.ts";
import { text } from "../../screen/text.ts";
import { changedShare } from "../../vision/frame.ts";
import type { Point, Rect, Size } from "../../vision/geometry.ts";
import type { Path } from "../yaml.ts";
import type { LocatorData, RuleData } from "./schema.ts";
import type { ProfileSource } from "./source.ts";

const SWIPE_STEPS = 10;
const LEAVE_MS = 5000;

export function locatorFrom(source: ProfileSource, data: LocatorData, path: Path): Locator<{ box: Rect }> {
  const { region, threshold, scale } = data;
  if (data.text !== undefined) return text([data.text].flat().map(String), { region });
  if (data.colour !== undefined) return colour(data.colour, { region });
  const file = resolve(source.folder, data.image as string);
  if (!existsSync(file))
    throw source.problem([...path, "image"], `there is no file ${file}. The path is relative to the profile.`);
  return image(file, { region, threshold, scale });
}

function swipePath({ from, to }: NonNullable<RuleData["swipe"]>, { width, height }: Size): Point[] {
  return Array.from({ length: SWIPE_STEPS + 1 }, (_, step) => {
    const along = (axis: number): number => from[axis] + ((to[axis] - from[axis]) * step) / SWIPE_STEPS;
    return { x: along(0) * (width - 1), y: along(1) * (height - 1) };
  });
}

/** A state that a profile declares. `machineNamed` finds what `run` names. */
export function stateFrom(
  source: ProfileSource,
  rule: RuleData,
  path: Path,
  machineNamed: (name: string, path: Path) => Action,
): State {
  const when = locatorFrom(source, rule.when, [...path, "when"]);
  const other = typeof rule.tap === "object" ? locatorFrom(source, rule.tap, [...path, "tap"]) : undefined;
  const nested = rule.run === undefined ? undefined : machineNamed(rule.run, [...path, "run"]);
  const acts = rule.tap || rule.swipe || rule.key;
  const made: State = {
    when,
    final: rule.finish,
    async do(bot) {
      const { screen, input, match } = bot;
      if (rule.tap) await (other ? await screen.waitFor(other, { timeoutMs: 3000 }) : match).tap();
      if (rule.swipe) await input.drag(swipePath(rule.swipe, match.frame));
      if (rule.key) await input.press(rule.key);
      await nested?.(bot);
      // A win counts once: when its screen has been left, unless the machine ends here anyway.
      if (rule.complete && (acts || !rule.finish)) await screen.waitFor(gone(when), { timeoutMs: LEAVE_MS });
      if (rule.complete) bot.complete();
      // Steps such as swipes through a list leave their state showing, and are still progress.
      else if ((rule.swipe || rule.key) && changedShare(match.frame, await screen.waitUntilStill()) > 0.01)
        bot.progress();
    },
  };
  return nested ? { ...made, do: describeAs(made.do as Action, { kind: "sequence", steps: [nested] }) } : made;
}
