// What plugin authors test with. It works under any test runner.

export type { Eyes } from "../recognition/eyes.ts";
export { standardEyes } from "../recognition/eyes.ts";
export { type Played, type PlayOptions, play, type Stand } from "../testing/play.ts";
export { render } from "../vision/drawing/render.ts";
