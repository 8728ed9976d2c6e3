// `tapwright`: plugins, machines and locators. Every name in an entry is a promise, so add one only on purpose.
// It must load quickly, so it takes only types from rxjs, tsyringe and zod.
export type { Clock } from "./clock.ts";
export type { Button, Capture, Gesture, Input, Key } from "./device/device.ts";
export { BotError, UsageError } from "./errors.ts";
export type { BotEvent } from "./events.ts";
export type { Action, Bot } from "./machine/bot.ts";
export { repeat, sequence } from "./machine/compose.ts";
export { type MachineOptions, machine, type Rung, type State, state } from "./machine/machine.ts";
export { recoveryLadder, surprises, unreadable } from "./machine/surprises.ts";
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
export { type Reader, reader } from "./screen/reader.ts";
export type { Match, Screen } from "./screen/screen.ts";
export { text } from "./screen/text.ts";
export type { DigitCandidate, DigitClassifier } from "./vision/digits/classifier.ts";
export type { Shape } from "./vision/drawing/scene.ts";
export type { Frame } from "./vision/frame.ts";
export { centreOf, type Point, type Rect, type Size } from "./vision/geometry.ts";
export type { Reading } from "./vision/reading.ts";
export type { MatchOptions, MatchResult, TemplateMatch, TemplateMatcher } from "./vision/templates/matcher.ts";
export type { Ocr, TextLine } from "./vision/text/ocr.ts";
export type { Wording } from "./vision/text/wording.ts";
