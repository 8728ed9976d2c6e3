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
export { type CellGridOptions, type Cells, cellGrid, type SeenCells } from "../board/cell-grid.ts";
export { type Convention, convention } from "../board/convention.ts";
export { isClockRunning } from "../board/game-clock.ts";
export { type GridGame, type GridMove, gridGame } from "../board/grid-game.ts";
export { probe } from "../board/probe.ts";
export type { Attempt, Puzzle, PuzzleMove, Turn } from "../board/puzzle.ts";
export { type PuzzleLoop, puzzleLoop } from "../board/puzzle-loop.ts";
export type { Capture, Device, Input } from "../device/device.ts";
export { defineTarget, type TargetContext, type TargetKind } from "../device/target.ts";
export type { Action, Bot } from "../flow/bot.ts";
export type { StepOptions } from "../flow/chore/gesture-step.ts";
export { chore, step } from "../flow/chore/steps.ts";
export { type Machine, machine } from "../flow/machine.ts";
export { perRun } from "../flow/per-run.ts";
export { repeat } from "../flow/repeat.ts";
export { sequence } from "../flow/sequence.ts";
export { type MachineOptions, menuState, type Rung, type State, state } from "../flow/state.ts";
export { recoveryLadder, surprises, unreadable } from "../flow/surprises.ts";
export {
  definePlugin,
  type Flags,
  type Plugin,
  type PluginCommand,
  type PluginTools,
  type Report,
  type SolveRequest,
} from "../plugin/plugin.ts";
export { type Replacement, type Services, tokens } from "../plugin/tokens.ts";
export type { DigitCandidate, DigitClassifier } from "../recognition/digits/classifier.ts";
export type { Eyes } from "../recognition/eyes.ts";
export type { MatchOptions, MatchResult, TemplateMatch, TemplateMatcher } from "../recognition/templates/matcher.ts";
export type { Ocr, ReadHints, TextLine } from "../recognition/text/ocr.ts";
export { colour } from "../screen/colour.ts";
export { recorded } from "../screen/evidence/recorded.ts";
export { type GuardOptions, guarded } from "../screen/guard/guarded.ts";
export type { Hands, PerformOptions } from "../screen/hands.ts";
export { icon } from "../screen/icon.ts";
export { image } from "../screen/image.ts";
export { either, gone, isMiss, type Locator, locator, type Miss, miss, together } from "../screen/locator.ts";
export type { AimOptions, Match } from "../screen/match.ts";
export { type Acted, type Move, type MoveOutcome, tap } from "../screen/moves.ts";
export { type NumberMatch, type NumberOptions, number } from "../screen/number.ts";
export type { Placed } from "../screen/placed.ts";
export { point } from "../screen/point.ts";
export { type Reader, reader } from "../screen/reader.ts";
export type { WaitOptions } from "../screen/run-context.ts";
export type { Screen } from "../screen/screen.ts";
export { linesOn, type TextMatch, type TextOptions, text } from "../screen/text.ts";
export type { Shape } from "../vision/drawing/scene.ts";
export type { Reading } from "../vision/reading.ts";
export type { Wording } from "../vision/text/wording.ts";
