import type { Point, Rect } from "tapwright";
import type { Stage } from "tapwright/practice";
import { grown } from "tapwright/vision";
import type { Level } from "./level.ts";
import type { Look } from "./look.ts";

/** The app has one of the first two. Other games have a button for each mode, only touches, or a mouse. */
export const CONTROLS = ["icons", "slider", "buttons", "none", "mouse"] as const;
export type Controls = (typeof CONTROLS)[number];

const around = (at: Point, reach: number): Rect => grown({ ...at, width: 0, height: 0 }, reach);

function drawIcons(stage: Stage, level: Level, look: Look, y: number): void {
  const [cross, fill] = [400, 550].map((x) => ({ x, y }));
  stage.box({ x: 325, y: y - 75, width: 300, height: 150 }, look.track, 75);
  stage.disc(level.mode === "#" ? fill : cross, 72, look.knob);
  stage.cross(cross, 22, level.mode === "x" ? look.text : look.idle, 7);
  stage.box(around(fill, 28), level.mode === "#" ? look.text : look.idle, 3);
  stage.touch({ rect: around(cross, 72), onTap: () => Object.assign(level, { mode: "x" }) });
  stage.touch({ rect: around(fill, 72), onTap: () => Object.assign(level, { mode: "#" }) });
}

function drawSlider(stage: Stage, level: Level, look: Look, y: number): void {
  const fills = level.mode === "#";
  const rect = { x: 325, y: y - 50, width: 300, height: 100 };
  stage.box(rect, look.track, 10);
  stage.box(around({ x: fills ? 378 : 572, y }, 30), look.text, 3);
  stage.text(fills ? "Fill" : "Cross", { x: fills ? 520 : 430, y }, 44, look.text, true);
  stage.touch({ rect, onTap: () => Object.assign(level, { mode: fills ? "x" : "#" }) });
}

function drawButtons(stage: Stage, level: Level, look: Look, y: number): void {
  for (const [label, mode, x] of [
    ["Fill", "#", 150],
    ["Cross", "x", 420],
  ] as const) {
    const colours = level.mode === mode ? { fill: look.accent, ink: "#ffffff" } : { fill: look.track, ink: look.text };
    stage.button(label, { x, y: y - 50, width: 240, height: 100 }, colours, () => Object.assign(level, { mode }));
  }
}

/** What chooses between fill and cross, and the hint button beside it. */
export function drawControls(
  stage: Stage,
  controls: Controls,
  level: Level,
  look: Look,
  y: number,
  onHint: () => void,
): void {
  if (controls === "icons") drawIcons(stage, level, look, y);
  if (controls === "slider") drawSlider(stage, level, look, y);
  if (controls === "buttons") drawButtons(stage, level, look, y);
  const hint = { x: 790, y };
  stage.disc(hint, 72, look.track);
  stage.text("?", hint, 70, look.accent, true);
  stage.touch({ rect: around(hint, 72), onTap: onHint });
}
