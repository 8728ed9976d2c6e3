import { BotError } from "../base/errors.ts";
import type { BotEvent } from "../base/events.ts";
import type { Frame } from "../base/frame.ts";
import { STEP_MS } from "../base/gestures.ts";
import { median } from "../base/statistics.ts";
import { builtInPlugins, loadPlugin } from "../plugin/load.ts";
import { tokens } from "../plugin/tokens.ts";
import { assemble } from "../run/assemble.ts";
import { saveImage } from "../vision/image-file.ts";
import type { Report } from "./doctor-report.ts";
import { printable } from "./printable.ts";

const CAPTURES = 5;
const VERY_SLOW_MS = 1000;
/** A usual 15x15 nonogram: its strokes, the steps from cell to cell in them, and the looks that finding it takes. */
const BOARD = { strokes: 30, steps: 120, otherLooks: 4 };

interface Costs {
  lookMs: number;
  gestureMs: number;
  stepMs: number;
}

function boardEstimate({ lookMs, gestureMs, stepMs }: Costs): string {
  const strokesMs = BOARD.strokes * gestureMs + BOARD.steps * stepMs;
  const seconds = (strokesMs + (BOARD.strokes + BOARD.otherLooks) * lookMs) / 1000;
  const advice = lookMs > VERY_SLOW_MS ? " That is slow, so try a cable, or a lower resolution." : "";
  return `A 15x15 nonogram should take up to ${seconds.toFixed(0)} s.${advice}`;
}

function requireLit({ data }: Frame): void {
  if (data.every((value, i) => i % 4 === 3 || value < 8))
    throw new BotError(
      "black-frame",
      "The frame is black. Wake and unlock the device; in an emulator, try another graphics renderer, or --target adb.",
    );
}

/** What a target's looks and gestures cost, and what that means for a board. The game is not touched. */
export async function checkCapture(
  target: string,
  { out, report }: { out?: string; report?: Report },
  signal: AbortSignal,
): Promise<string> {
  const plugin = await loadPlugin(builtInPlugins()[0], ".");
  const onEvent = (event: BotEvent): void => {
    if (event.type === "paused") console.error(printable(event.reason));
  };
  const session = await assemble(target, { plugin }, { signal, onEvent, onlyLooks: true, onReply: report?.onReply });
  try {
    const capture = session.bot.services.resolve(tokens.capture);
    // The first also chooses how to capture.
    let frame = await capture.capture(signal);
    const times: number[] = [];
    while (times.length < CAPTURES) {
      const began = performance.now();
      frame = await capture.capture(signal);
      times.push(performance.now() - began);
    }
    if (report) report.frame = frame;
    if (out) await saveImage(frame, out);
    requireLit(frame);
    const measured = await session.device.measure?.(signal);
    const costs = { lookMs: median(times), gestureMs: 3 * STEP_MS, stepMs: STEP_MS / 4, ...measured };
    const how = measured ? `, ${measured.note}; a gesture takes ${measured.gestureMs.toFixed(0)} ms` : "";
    return `${frame.width}x${frame.height} in ${costs.lookMs.toFixed(0)} ms${how}. ${boardEstimate(costs)}`;
  } finally {
    await session.close();
  }
}
