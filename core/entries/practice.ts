// `tapwright/practice`: for a plugin's own practice game.

export type { PracticeScore } from "../base/events.ts";
export { type Random, seededRandom } from "../base/random.ts";
export type { PracticeGame, PracticeInput, PracticeOptions } from "../device/practice/game.ts";
export { PracticeApp } from "../practice/app.ts";
export type { Stage } from "../practice/stage.ts";
export type { Scene } from "../vision/drawing/scene.ts";
