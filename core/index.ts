// The public SDK. Every name here is a promise, so add one only on purpose. It must load quickly: types only from
// rxjs, tsyringe and zod.

export type { Clock } from "./clock.ts";
export type { Button, Capture, Gesture, Input, Key } from "./device/device.ts";
export { PracticeApp } from "./device/practice/app.ts";
export type { PracticeGame, PracticeInput, PracticeOptions, PracticeScore } from "./device/practice/game.ts";
export type { Stage } from "./device/practice/stage.ts";
export { BotError, UsageError } from "./errors.ts";
export type { BotEvent } from "./events.ts";
export type { Action, Bot } from "./machine/bot.ts";
export { repeat, sequence } from "./machine/compose.ts";
export { type MachineOptions, machine, type Rung, type State, state } from "./machine/machine.ts";
export { recoveryLadder, surprises } from "./machine/surprises.ts";
export { type Random, seededRandom } from "./random.ts";
export {
  definePlugin,
  type Flags,
  type Plugin,
  type PluginCommand,
  type PluginTools,
  type Report,
  type SolveRequest,
} from "./runtime/plugin.ts";
export { type Replacement, type Services, tokens } from "./runtime/tokens.ts";
export { colour } from "./screen/colour.ts";
export type { Hands } from "./screen/hands.ts";
export { image } from "./screen/image.ts";
export { type Eyes, either, gone, type Locator, locator, type Miss, miss, together } from "./screen/locator.ts";
export type { Match, Screen } from "./screen/screen.ts";
export { text } from "./screen/text.ts";
export { type Blob, findBlobs } from "./vision/blobs.ts";
export {
  chroma,
  colourAt,
  colourDistance,
  fromHex,
  luma,
  medianColour,
  medianOfColours,
  type Rgb,
  toHex,
} from "./vision/colour.ts";
export type { DigitCandidate, DigitClassifier } from "./vision/digits/classifier.ts";
export type { Scene, Shape } from "./vision/drawing/scene.ts";
export { changedShare, crop, type Frame, halved, perFrame } from "./vision/frame.ts";
export {
  centreOf,
  clamp,
  clipped,
  contains,
  distance,
  grown,
  type Point,
  type Rect,
  type Size,
} from "./vision/geometry.ts";
export { findIcons, type Icon } from "./vision/icons.ts";
export { loadImage, saveImage } from "./vision/image-file.ts";
export { findLattices, type Lattice } from "./vision/lattice/lattice.ts";
export { findMarks } from "./vision/marks.ts";
export { fitProjection, flattened, type Projection } from "./vision/perspective/homography.ts";
export { findRuledGrids, type Mesh } from "./vision/perspective/ruled-grid.ts";
export { boundsAbove, boxBlur, greyOf, type Plane, peakIn, resample, transposed } from "./vision/plane.ts";
export { median, quantile, runsWhere, sum } from "./vision/statistics.ts";
export { strongestInk } from "./vision/surround.ts";
export type { MatchOptions, MatchResult, TemplateMatch, TemplateMatcher } from "./vision/templates/matcher.ts";
export type { Ocr, TextLine } from "./vision/text/ocr.ts";
export { isShaded } from "./vision/text/shade.ts";
export { says, type Wording } from "./vision/text/wording.ts";
