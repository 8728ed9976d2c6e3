import { z } from "zod";
import { stepText } from "../../recorder/draft.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import { type Api, bodyAs, packed } from "./api.ts";

export interface Recording {
  target: string;
  /** Each as YAML. */
  steps: string[];
}

const point = z.object({ x: z.number(), y: z.number() });
const doing = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("tap"), at: point }),
  z.object({ kind: z.literal("drag"), from: point, to: point }),
  z.object({ kind: z.literal("scroll"), at: point, steps: z.int().min(-20).max(20) }),
  z.object({ kind: z.literal("key"), key: z.string() }),
  z.object({ kind: z.literal("type"), text: z.string().min(1) }),
]);

export function addRecordRoutes(api: Api, recorder: Recorder | undefined): void {
  const recording = (): Recording | undefined =>
    recorder && { target: recorder.target, steps: recorder.draft.steps.map(stepText) };
  api.get("/record", recording);
  if (!recorder) return;
  api.get("/record/frame", async (_, query) => {
    const look = await recorder.look();
    return look.id === Number(query.get("unless")) ? null : packed(look);
  });
  api.post("/record/do", async (request) => {
    const body = await bodyAs(request, { doing, frame: z.int() });
    return recorder.record(body.doing, body.frame).then(recording);
  });
  api.post("/record/edit", async (request) => {
    const { index, text } = await bodyAs(request, { index: z.int(), text: z.string().optional() });
    return recorder.edit(index, text).then(recording);
  });
  api.post("/record/test", async (request) => recorder.test((await bodyAs(request, { index: z.int() })).index));
  api.post("/record/save", async (request) => {
    const { name, as } = await bodyAs(request, { name: z.string().trim(), as: z.enum(["profile", "typescript"]) });
    return recorder.draft.save(name, as);
  });
}
