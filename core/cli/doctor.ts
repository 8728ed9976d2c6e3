import colours from "picocolors";
import { messageOf, UsageError } from "../base/errors.ts";
import { troubleWith } from "../device/adb/choice.ts";
import { AdbServer } from "../device/adb/server.ts";
import { findBrowser } from "../device/browser/executable.ts";
import { openDesktopIo } from "../device/desktop/desk.ts";
import { openWindowSystem } from "../device/desktop/open.ts";
import { parseTarget } from "../device/target.ts";
import { StandardOcr } from "../recognition/text/standard-ocr.ts";
import { BUILT_IN_TARGETS } from "../run/targets.ts";
import { render } from "../vision/drawing/render.ts";
import { decodeImage, encodePng } from "../vision/image-file.ts";
import { checkCapture } from "./doctor-capture.ts";
import { Report } from "./doctor-report.ts";
import { cancellation, EXIT } from "./exit.ts";
import { refuseToReplaceByPicture } from "./pictures.ts";
import { printable } from "./printable.ts";

async function checkVision(): Promise<string> {
  const drawn = await render({
    width: 400,
    height: 300,
    scale: 1,
    font: "inter",
    shapes: [
      { kind: "rect", x: 0, y: 0, width: 400, height: 300, fill: "white" },
      { kind: "text", text: "Continue", x: 200, y: 150, size: 28, fill: "black" },
    ],
  });
  const picture = await decodeImage(await encodePng(drawn), "A test picture");
  const ocr = new StandardOcr();
  const everywhere = { x: 0, y: 0, width: picture.width, height: picture.height };
  // A screen of flat colours goes to Tesseract, and a region to the model.
  for (const [line] of await Promise.all([ocr.read(picture), ocr.read(picture, everywhere)]).finally(() => ocr.close()))
    if (line?.text !== "Continue")
      throw new Error(`A test label was read as "${line?.text ?? ""}". Install Tapwright again.`);
  return "drawing, pictures and OCR work";
}

async function checkWindows(): Promise<string> {
  const system = await openWindowSystem();
  try {
    await openDesktopIo(system);
    return `${system.list().length} open; "bot targets" lists them`;
  } finally {
    system.close();
  }
}

async function checkAdb(signal: AbortSignal): Promise<string> {
  const devices = await new AdbServer({}).devices(signal);
  const trouble = devices.map(troubleWith).find(Boolean);
  if (trouble) throw trouble;
  return `the server knows ${devices.length} device${devices.length === 1 ? "" : "s"}`;
}

const COLOUR_OF = { ok: "green", warning: "yellow", failed: "red" } as const;

async function resultOf(
  run: () => Promise<string> | string,
  required: boolean,
): Promise<{ status: keyof typeof COLOUR_OF; message: string }> {
  try {
    return { status: "ok", message: await run() };
  } catch (error) {
    return { status: required ? "failed" : "warning", message: messageOf(error) };
  }
}

interface Options {
  target?: string;
  out?: string;
  report?: string | true;
  withFrame?: boolean;
  json?: boolean;
}

/** A missing kind of target is only a warning, since few people need them all. */
export default async function doctor({ target, out, json, withFrame = false, ...options }: Options): Promise<number> {
  const reportFile = options.report === true ? "tapwright-report.json" : options.report;
  const report = reportFile ? new Report(reportFile, withFrame) : undefined;
  const signal = cancellation();
  const parsed = target ? parseTarget(target, BUILT_IN_TARGETS) : undefined;
  if (parsed?.kind.name === "replay") throw new UsageError('A trace is not a live target. Open it with "bot ui".');
  if (out) refuseToReplaceByPicture(out, []);
  if (out && !parsed) throw new UsageError("--out saves a target's frame. Name one with --target.");
  const checks: [name: string, required: boolean, run: () => Promise<string> | string][] = [
    ["vision", true, checkVision],
    ["windows", false, checkWindows],
    ["adb", false, () => checkAdb(signal)],
    ["browser", false, () => findBrowser()],
  ];
  if (target) checks.push(["capture", true, () => checkCapture(target, { out, report }, signal)]);
  let failed = false;
  for (const [check, required, run] of checks) {
    const { status, message } = await resultOf(run, required);
    if (signal.aborted) return EXIT.cancelled;
    report?.checks.push({ check, status, message });
    failed ||= status === "failed";
    const paint = colours[COLOUR_OF[status]];
    console.log(
      json
        ? JSON.stringify({ check, status, message })
        : printable(`${paint(status.padEnd(8))}${check.padEnd(9)}${message}`),
    );
  }
  await report?.save(target);
  if (report)
    console.error(
      `Saved ${reportFile}. It may name the apps that are open, so read it before you send it.${withFrame ? "" : " It has no picture; --with-frame adds one."}`,
    );
  return failed ? EXIT.failed : EXIT.done;
}
