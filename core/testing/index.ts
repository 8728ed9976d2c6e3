// What plugin authors test with. It works under any test runner.

export { standardEyes } from "../runtime/eyes.ts";
export type { Eyes } from "../screen/locator.ts";
export { render } from "../vision/drawing/render.ts";
export { type Played, type PlayOptions, play, type Stand } from "./play.ts";
