import { intersection, type Rect, type Size } from "../base/geometry.ts";

/** A locator's region is in shares of the screen. */
export function inPixels(region: Rect, { width, height }: Size): Rect {
  if (region.x + region.width > 1.001 || region.y + region.height > 1.001) {
    throw new RangeError(
      `The region ${JSON.stringify(region)} goes past the screen. Give shares from 0 to 1, not pixels.`,
    );
  }
  return { x: region.x * width, y: region.y * height, width: region.width * width, height: region.height * height };
}

/** Where to look, in pixels: a locator's own region, as far as it lies in the area that its neighbours leave. */
export function searched(region: Rect | undefined, area: Rect | undefined, screen: Size): Rect | undefined {
  const own = region && inPixels(region, screen);
  return own && area ? intersection(own, area) : (own ?? area);
}

export function inShares({ x, y, width, height }: Rect, screen: Size): Rect {
  return { x: x / screen.width, y: y / screen.height, width: width / screen.width, height: height / screen.height };
}
