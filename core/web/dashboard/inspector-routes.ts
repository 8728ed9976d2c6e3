import { z } from "zod";
import { BotError } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { loadProfile } from "../../profile/load.ts";
import { decodeImage, MAX_IMAGE_BYTES } from "../../vision/image-file.ts";
import { readBody } from "../messages.ts";
import { type Api, bodyAs, packed } from "./api.ts";
import type { Inspector } from "./inspector.ts";
import { targetText } from "./run-routes.ts";
import type { Runs } from "./runs.ts";

const rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
/** Each tab names the frame that it shows. With none named, it is the last to be frozen. */
const SUBJECT = { profile: z.string().optional(), frame: z.int().optional() };

export function addInspectorRoutes(api: Api, inspector: Inspector, runs: Runs, signal: AbortSignal): void {
  const freeze = (frame: Frame): Buffer => packed(inspector.freeze(frame));
  api.get("/frozen", () => inspector.latest && packed(inspector.latest));
  api.post("/freeze", async (request) => {
    const { target, profile } = await bodyAs(request, { target: targetText, profile: z.string() });
    if (inspector.recorder) return freeze((await inspector.recorder.look()).frame);
    if (runs.isLive) {
      const look = await runs.latestLook(target);
      if (!look) throw new BotError("no-frame", "The run has no picture yet. Try again in a moment.");
      return freeze(look.frame);
    }
    const loaded = target && !profile ? undefined : await loadProfile(profile);
    return freeze(await inspector.capture(target || (loaded?.targets[0] ?? ""), loaded, signal));
  });
  api.post("/screenshot", async (request, query) =>
    freeze(await decodeImage(await readBody(request, MAX_IMAGE_BYTES), query.get("name") ?? "The file")),
  );
  api.get("/words", (_, query) =>
    inspector.words({
      profile: query.get("profile") ?? undefined,
      frame: query.has("frame") ? Number(query.get("frame")) : undefined,
    }),
  );
  api.post("/template", async (request) => {
    const { name, box, ...subject } = await bodyAs(request, { name: z.string(), box: rect, ...SUBJECT });
    return inspector.saveTemplate(name, box, subject);
  });
  api.post("/attempt", async (request) => {
    const { kind, value, ...subject } = await bodyAs(request, {
      kind: z.enum(["text", "colour", "image"]),
      value: z.string(),
      ...SUBJECT,
    });
    return inspector.attempt(kind, value, subject);
  });
}
