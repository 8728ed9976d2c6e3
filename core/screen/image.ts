import { fileURLToPath } from "node:url";
import type { Frame } from "../base/frame.ts";
import type { Rect } from "../base/geometry.ts";
import type { Eyes } from "../recognition/eyes.ts";
import type { MatchOptions, TemplateMatch } from "../recognition/templates/matcher.ts";
import { loadImage } from "../vision/image-file.ts";
import { isMiss, type Miss, miss } from "./locator.ts";
import { asCandidate, type Placed, placed } from "./placed.ts";
import { inPixels } from "./region.ts";

type ImageMatch = TemplateMatch & { all: TemplateMatch[] };

/** A picture on screen. `region` is in shares of the screen; with `all`, the match's `all` holds every one. */
export function image(source: string | URL | Frame, options: MatchOptions = {}): Placed<ImageMatch> {
  const picture = source instanceof URL ? fileURLToPath(source) : source;
  let template: Promise<Frame> | undefined;

  async function matchesOn(frame: Frame, { matcher }: Eyes, all: boolean | undefined): Promise<ImageMatch[] | Miss> {
    template ??= typeof picture === "string" ? loadImage(picture, { keepAlpha: true }) : Promise.resolve(picture);
    const region: Rect | undefined = options.region && inPixels(options.region, frame);
    const { matches, best } = await matcher.match(frame, await template, { ...options, all, region });
    if (matches.length) return matches.map((match) => ({ ...match, all: matches }));
    if (!best) return miss("nothing like it fits in the area searched");
    if (best.differsAt)
      return miss(`what is like it differs in a small part, at ${best.differsAt.x},${best.differsAt.y}`);
    return miss(
      `the best score is ${best.score.toFixed(2)} at ${best.box.x},${best.box.y}, with colours ${Math.round(best.colourDistance)} apart`,
    );
  }

  return placed({
    description: `image ${typeof picture === "string" ? picture.split(/[\\/]/).pop() : `${picture.width}x${picture.height}`}`,
    async plain(frame, eyes) {
      const matches = await matchesOn(frame, eyes, options.all);
      return isMiss(matches) ? matches : matches[0];
    },
    async search(frame, eyes) {
      const matches = await matchesOn(frame, eyes, true);
      return isMiss(matches) ? matches : matches.map(asCandidate);
    },
  });
}
