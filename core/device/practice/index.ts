// `tapwright/practice`: for a plugin's own practice game.
export { type Random, seededRandom } from "../../random.ts";
export type { Scene } from "../../vision/drawing/scene.ts";
export { PracticeApp } from "./app.ts";
export type { PracticeGame, PracticeInput, PracticeOptions, PracticeScore } from "./game.ts";
export type { Stage } from "./stage.ts";
