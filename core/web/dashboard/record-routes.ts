import { join } from "node:path";
import { z } from "zod";
import { BotError } from "../../base/errors.ts";
import type { Rect } from "../../base/geometry.ts";
import { elementsOf } from "../../layout/layout.ts";
import type { StepData } from "../../profile/step-schema.ts";
import type { Draft } from "../../recorder/draft.ts";
import type { Recorder, TestResult } from "../../recorder/recorder.ts";
import { thumbnailOf } from "../../recorder/thumbnail.ts";
import { type Api, bodyAs, packed } from "./api.ts";
import type { RecorderSlot } from "./recorder-slot.ts";
import { targetText } from "./run-routes.ts";

export interface ShownStep {
  id: number;
  /** As YAML. */
  text: string;
  step: StepData;
  problem?: string;
  result?: TestResult;
}

export interface Recording {
  target: string;
  revision: number;
  steps: ShownStep[];
  insertBefore?: number;
  every?: unknown;
  /** What Save replaces. */
  file?: string;
  hasUnsavedChanges: boolean;
  canUndo: boolean;
  isTesting: boolean;
  /** A page opened the recorder, and so may close it. */
  canClose?: boolean;
}

/** The things on one picture. */
export interface Things {
  frame: number;
  things: { label: string; box: Rect }[];
}

const point = z.object({ x: z.number(), y: z.number() });
const doing = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["tap", "longPress", "rightClick"]), at: point, answer: z.boolean().optional() }),
  z.object({ kind: z.literal("drag"), from: point, to: point }),
  z.object({ kind: z.literal("scroll"), at: point, steps: z.int().min(-20).max(20) }),
  z.object({ kind: z.literal("key"), key: z.string() }),
  z.object({ kind: z.literal("type"), text: z.string().min(1) }),
]);
const id = z.int();
const change = z.discriminatedUnion("kind", [
  /** `was` is the text that the page began its edit from. */
  z.object({ kind: z.literal("text"), id, text: z.string(), was: z.string() }),
  z.object({ kind: z.literal("keys"), id, keys: z.record(z.string(), z.unknown()) }),
  z.object({ kind: z.literal("delete"), id }),
  z.object({ kind: z.literal("move"), id, by: z.int() }),
  z.object({ kind: z.literal("insert before"), id: id.optional() }),
  z.object({ kind: z.literal("every"), period: z.enum(["hour", "day", "week"]).optional() }),
  z.object({ kind: z.enum(["add", "undo"]) }),
]);
export type Change = z.output<typeof change>;

const FOLDER_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,60}$/u;

function recordingOf(recorder: Recorder): Recording {
  const { target, draft, workspace, isTesting } = recorder;
  const steps = draft.rows.map((row) => ({
    id: row.id,
    text: row.refused?.text ?? row.text,
    step: row.step,
    problem: row.refused?.why,
    result: recorder.resultOf(row),
  }));
  const { revision, insertBefore, canUndo, every } = draft;
  const { savedFile: file, hasUnsavedChanges } = workspace;
  return { target, revision, steps, insertBefore, every, file, hasUnsavedChanges, canUndo, isTesting };
}

async function apply(draft: Draft, asked: Change): Promise<unknown> {
  switch (asked.kind) {
    case "text": {
      const { text, refused } = draft.rowWith(asked.id);
      if ([asked.was, asked.text].includes(refused?.text ?? text)) return draft.edit(asked.id, asked.text);
      throw new BotError("changed", `That step was changed in another tab. Your edit was not made: ${asked.text}`);
    }
    case "keys":
      return draft.setKeys(
        asked.id,
        Object.fromEntries(Object.entries(asked.keys).map(([key, value]) => [key, value ?? undefined])),
      );
    case "delete":
      return draft.remove(asked.id);
    case "move":
      return draft.move(asked.id, asked.by);
    case "insert before":
      return Object.assign(draft, { insertBefore: asked.id });
    case "every": {
      const { every } = draft;
      const { period } = asked;
      return draft.setEvery(period && typeof every === "object" ? { ...every, period } : period);
    }
    case "add":
      return draft.edit(draft.add([{ key: "back" }])[0], "tap: ");
    case "undo":
      return draft.undo();
  }
}

async function thingsOn(recorder: Recorder): Promise<Things> {
  const { id: frameId, frame } = await recorder.look();
  const elements = (await elementsOf(frame, recorder.session.bot.eyes)).filter(({ covered }) => !covered);
  const things = elements.map(({ kind, lines, shape, box }) => {
    const words = lines.flatMap(({ text, unread }) => (unread ? [] : text)).join(" ");
    return { label: `${words || shape || "no words"} (${kind} at ${Math.round(box.x)},${Math.round(box.y)})`, box };
  });
  return { frame: frameId, things };
}

export function addRecordRoutes(api: Api, slot: RecorderSlot): void {
  const recording = (): Recording => ({ ...recordingOf(slot.required), canClose: slot.isOwn });
  api.get("/record", () => slot.recorder && recording());
  api.post("/record/open", async (request) => slot.open(await bodyAs(request, { target: targetText })));
  api.post("/record/close", () => slot.close());
  /** A page acts on the steps that it shows, or not at all. */
  const requireShown = (revision: number | undefined): void => {
    if (revision !== undefined && revision !== slot.required.draft.revision)
      throw new BotError("changed", "The steps have just changed. Look them over, and try again.");
  };
  api.get("/record/frame", async (_, query) => {
    const look = await slot.required.look();
    return look.id === Number(query.get("unless")) ? null : packed(look);
  });
  api.get("/record/things", () => thingsOn(slot.required));
  api.get("/record/thumbnail", async (_, query) => {
    const frame = await thumbnailOf(
      slot.required.draft.rowWith(Number(query.get("id"))).step,
      slot.required.workspace.files.folder,
    );
    return frame && packed({ id: 0, frame });
  });
  api.post("/record/do", async (request) => {
    const body = await bodyAs(request, { doing, frame: z.int() });
    return slot.required.record(body.doing, body.frame).then(recording);
  });
  api.post("/record/edit", async (request) => {
    const body = await bodyAs(request, { change });
    return slot.required.edit((draft) => apply(draft, body.change)).then(recording);
  });
  api.post("/record/test", async (request) => {
    const body = await bodyAs(request, { id: id.optional(), revision: z.int().optional() });
    requireShown(body.revision);
    return slot.required.test(body.id).then(recording);
  });
  api.post("/record/stop", () => slot.required.isTesting && slot.required.session.stopPlaying());
  api.post("/record/restart", () => slot.required.restartGame().then(recording));
  api.post("/record/save", async (request) => {
    const { name, as, revision } = await bodyAs(request, {
      name: z.string().trim().optional(),
      as: z.enum(["profile", "typescript"]),
      revision: z.int().optional(),
    });
    if (name !== undefined && !FOLDER_NAME.test(name))
      throw new BotError("usage", "Name the bot with letters, digits and dashes only.");
    return slot.required.edit(() => {
      requireShown(revision);
      if (name === undefined) return slot.required.workspace.save();
      return as === "profile"
        ? slot.required.workspace.saveAs(join(name, "profile.yaml"))
        : slot.required.workspace.export(name);
    });
  });
}
