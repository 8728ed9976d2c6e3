import { fileURLToPath } from "node:url";
import type { Frame } from "../base/frame.ts";
import type { MatchOptions, TemplateMatch } from "../recognition/templates/matcher.ts";
import { loadImage } from "../vision/image-file.ts";
import { type Locator, locator, miss } from "./locator.ts";
import { inPixels } from "./region.ts";

/** A picture on screen. `region` is in shares of the screen; with `all`, the match's `all` holds every one. */
export function image(
  source: string | URL | Frame,
  options: MatchOptions = {},
): Locator<TemplateMatch & { all: TemplateMatch[] }> {
  const picture = source instanceof URL ? fileURLToPath(source) : source;
  let template: Promise<Frame> | undefined;
  return locator(
    `image ${typeof picture === "string" ? picture.split(/[\\/]/).pop() : `${picture.width}x${picture.height}`}`,
    async (frame, { matcher }) => {
      template ??= typeof picture === "string" ? loadImage(picture, { keepAlpha: true }) : Promise.resolve(picture);
      const { matches, best } = await matcher.match(frame, await template, {
        ...options,
        region: options.region && inPixels(options.region, frame),
      });
      if (matches.length) return { ...matches[0], all: matches };
      if (!best) return miss("nothing like it fits in the area searched");
      if (best.differsAt)
        return miss(`what is like it differs in a small part, at ${best.differsAt.x},${best.differsAt.y}`);
      return miss(
        `the best score is ${best.score.toFixed(2)} at ${best.box.x},${best.box.y}, with colours ${Math.round(best.colourDistance)} apart`,
      );
    },
  );
}
