// `tapwright`: plugins, machines and locators. Every name in an entry is a promise, so add one only on purpose.
// It must load quickly, so it takes only types from rxjs, tsyringe and zod.
export type { Clock } from "../base/clock.ts";
export { BotError, UsageError } from "../base/errors.ts";
export type { BotEvent } from "../base/events.ts";
export type { Frame } from "../base/frame.ts";
export { centreOf, type Point, type Rect, type Size } from "../base/geometry.ts";
export type { Button, Gesture } from "../base/gestures.ts";
export type { Key } from "../base/keys.ts";
export type { Store } from "../base/store.ts";
export type { Capture, Device, Input } from "../device/device.ts";
export { defineTarget, type TargetContext, type TargetKind } from "../device/target.ts";
export type { Action, Bot } from "../machine/bot.ts";
export { chore, type StepOptions, step } from "../machine/chore/steps.ts";
export { type Convention, convention } from "../machine/convention.ts";
export { type Machine, machine } from "../machine/machine.ts";
export { perRun } from "../machine/per-run.ts";
export type { Attempt, Puzzle, PuzzleMove, Turn } from "../machine/puzzle.ts";
export { type PuzzleLoop, puzzleLoop } from "../machine/puzzle-loop.ts";
export { repeat } from "../machine/repeat.ts";
export { sequence } from "../machine/sequence.ts";
export { type MachineOptions, type Rung, type State, state } from "../machine/state.ts";
export { recoveryLadder, surprises, unreadable } from "../machine/surprises.ts";
export type { DigitCandidate, DigitClassifier } from "../recognition/digits/classifier.ts";
export type { Eyes } from "../recognition/eyes.ts";
export type { MatchOptions, MatchResult, TemplateMatch, TemplateMatcher } from "../recognition/templates/matcher.ts";
export type { Ocr, TextLine } from "../recognition/text/ocr.ts";
export {
  definePlugin,
  type Flags,
  type Plugin,
  type PluginCommand,
  type PluginTools,
  type Report,
  type SolveRequest,
} from "../runtime/plugin/plugin.ts";
export { type Replacement, type Services, tokens } from "../runtime/tokens.ts";
export { colour } from "../screen/colour.ts";
export { type GuardOptions, guarded } from "../screen/guard/guarded.ts";
export type { Hands } from "../screen/hands.ts";
export { image } from "../screen/image.ts";
export { either, gone, isMiss, type Locator, locator, type Miss, miss, together } from "../screen/locator.ts";
export type { Match } from "../screen/match.ts";
export { type Acted, type Move, tap } from "../screen/moves.ts";
export { type NumberMatch, type NumberOptions, number } from "../screen/number.ts";

export type { Placed } from "../screen/placed.ts";
export { type Reader, reader } from "../screen/reader.ts";
export type { Screen } from "../screen/screen.ts";
export { linesOn, text } from "../screen/text.ts";
export type { Shape } from "../vision/drawing/scene.ts";
export type { Reading } from "../vision/reading.ts";
export type { Wording } from "../vision/text/wording.ts";
