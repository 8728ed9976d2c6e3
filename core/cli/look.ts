import { stringify } from "yaml";
import { UsageError } from "../base/errors.ts";
import type { Frame } from "../base/frame.ts";
import { elementsOf } from "../layout/layout.ts";
import { factsOf, type NodeFacts, treeOf } from "../layout/tree.ts";
import type { LocatorData } from "../profile/locator-schema.ts";
import { Namer } from "../profile/naming.ts";
import { type Eyes, standardEyes } from "../recognition/eyes.ts";
import { assemble } from "../run/assemble.ts";
import { drawOn } from "../vision/drawing/render.ts";
import type { Shape } from "../vision/drawing/scene.ts";
import { loadImage, saveImage } from "../vision/image-file.ts";
import { cancellation, EXIT, exitWhenCancelled } from "./exit.ts";
import { refuseToReplaceByPicture } from "./pictures.ts";
import { printable } from "./printable.ts";

interface Options {
  target?: string;
  language?: string;
  annotate?: string;
  json?: boolean;
}

type Entry = NodeFacts & { locator?: LocatorData };

const COLOURS: Partial<Record<Entry["kind"], string>> = {
  button: "#e6194b",
  label: "#0a9f3c",
  number: "#0a9f3c",
  icon: "#f58231",
  list: "#b020e0",
};
const PANEL_COLOUR = "#1e78ff";

async function captureFrom(target: string): Promise<Frame> {
  const setup = { isChore: true };
  const session = await assemble(target, setup, { signal: cancellation(), onlyLooks: true });
  const { screen } = session.bot;
  return screen
    .waitUntilStill({ stillMs: 400, timeoutMs: 3000 })
    .catch(() => screen.look())
    .finally(() => session.close());
}

async function entriesOf(frame: Frame, eyes: Eyes): Promise<Entry[]> {
  const elements = await elementsOf(frame, eyes);
  const namer = new Namer(frame, elements, eyes);
  const entries: Entry[] = [];
  for (const node of treeOf(frame, elements))
    entries.push({ ...factsOf(node), locator: node.element && (await namer.locatorFor(node.element)) });
  return entries;
}

function lineOf(entry: Entry): string {
  const { id, depth, kind, text, shape, x, y, width, height, locator } = entry;
  const states = (["greyed", "covered", "unread"] as const).filter((state) => entry[state]);
  const words = [id, kind, text && JSON.stringify(text), shape, ...states, `${width}x${height} at ${x},${y}`];
  const description = "  ".repeat(depth) + words.filter((word) => word !== undefined).join(" ");
  const yaml = locator ? stringify(locator, { collectionStyle: "flow", lineWidth: 0 }) : "";
  return printable(`${description.padEnd(58)}  ${yaml}`.trimEnd());
}

function shapesOf({ id, kind, x, y, width, height }: Entry, frame: Frame): Shape[] {
  const colour = COLOURS[kind] ?? PANEL_COLOUR;
  const size = Math.max(10, Math.min(frame.width, frame.height) / 60);
  const tag = { x, y: Math.max(0, y - size), width: size * 0.65 * String(id).length, height: size };
  return [
    { kind: "rect", x, y, width, height, stroke: colour, lineWidth: size / 7 },
    { kind: "rect", ...tag, fill: colour },
    { kind: "text", text: String(id), x: x + tag.width / 2, y: tag.y + size / 2, size, fill: "#ffffff" },
  ];
}

export default async function look(picture: string | undefined, options: Options): Promise<number> {
  const { target, language, annotate, json } = options;
  if ((picture === undefined) === (target === undefined))
    throw new UsageError("Give a picture or --target, as in: bot look --target practice");
  if (annotate) refuseToReplaceByPicture(annotate, picture ? [picture] : []);
  const eyes = standardEyes(undefined, { language });
  const frame = await (picture === undefined ? captureFrom(target as string) : loadImage(picture));
  exitWhenCancelled();
  const entries = await entriesOf(frame, eyes).finally(() => eyes.ocr.close?.());
  for (const entry of entries) console.log(json ? JSON.stringify(entry) : lineOf(entry));
  const shapes = entries.slice(1).flatMap((entry) => shapesOf(entry, frame));
  if (annotate) await saveImage(await drawOn(frame, shapes), annotate);
  return EXIT.done;
}
