import { resolve } from "node:path";
import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { z } from "zod";
import { describeEvent } from "../base/describe.ts";
import { BotError, codeOf, messageOf } from "../base/errors.ts";
import type { BotEvent } from "../base/events.ts";
import type { Frame } from "../base/frame.ts";
import { OWN_MANIFEST } from "../base/manifest.ts";
import { discoverTargets } from "../device/discover.ts";
import { run } from "../process/run-profile.ts";
import { withoutUrlSecrets } from "../process/webhook.ts";
import { loadProfile } from "../profile/load.ts";
import { locateProfile, shippedProfiles } from "../profile/source.ts";
import { readHistory } from "../routine/history.ts";
import { loadImage } from "../vision/image-file.ts";
import type { AgentSession } from "./agent-session.ts";
import {
  type Permissions,
  requireInWorkingFolder,
  requireProfileAllowed,
  requireStepsAllowed,
  requireTargetAllowed,
} from "./permissions.ts";
import { INSTRUCTIONS, STEPS_REFERENCE } from "./reference.ts";
import { smallJpegOf } from "./screen-view.ts";

const LATEST_RUNS = 20;
const TOLD_EVENTS: BotEvent["type"][] = ["log", "chore", "completed", "lost", "recovery", "paused", "dialog", "error"];
const PAGE_SIDE = z.int().min(100).max(8000).optional();
const READ_ONLY = { readOnlyHint: true };

/** The game's words go only in `data`, which a client that takes no structured content gets as JSON. */
async function answer(data: Record<string, unknown>, frame?: Frame): Promise<CallToolResult> {
  const picture = frame && {
    type: "image" as const,
    mimeType: "image/jpeg",
    data: (await smallJpegOf(frame)).toString("base64"),
  };
  const text = JSON.stringify(data);
  return { structuredContent: JSON.parse(text), content: [{ type: "text", text }, ...(picture ? [picture] : [])] };
}

const errorOf = (error: unknown): { code: string; message: string } => ({
  code: codeOf(error),
  message: messageOf(error),
});

async function pictureOf(file: string | undefined): Promise<Frame | undefined> {
  return file ? loadImage(file).catch(() => undefined) : undefined;
}

function tellProgress({ mcpReq }: ServerContext, progress: number, message: string): void {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return;
  const params = { progressToken, progress, message };
  mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
}

/** `set` is as for `bot run`, and holds for every game that is opened. */
export function createServer(session: AgentSession, permissions: Permissions, set: readonly string[]): McpServer {
  const { version } = OWN_MANIFEST;
  const server = new McpServer({ name: "tapwright", version }, { instructions: INSTRUCTIONS });
  let queue: Promise<unknown> = Promise.resolve();

  /** A game has one screen, so calls take turns. */
  function tool<Shape extends z.ZodRawShape>(
    name: string,
    { input, ...config }: { description: string; input: Shape; annotations?: object },
    handle: (args: z.output<z.ZodObject<Shape>>, context: ServerContext) => Promise<CallToolResult>,
  ): void {
    const inputSchema: z.ZodType = z.strictObject(input);
    server.registerTool(name, { ...config, inputSchema }, (args, context) => {
      const result = queue
        .then(() => handle(args as z.output<z.ZodObject<Shape>>, context))
        .catch(async (error: unknown) => ({ ...(await answer({ error: errorOf(error) })), isError: true }));
      queue = result;
      return result;
    });
  }

  const recordedSteps = (): string[] => session.recorder.draft.rows.map(({ text }, i) => `${i + 1}. ${text}`);
  async function look(more: object = {}): Promise<CallToolResult> {
    const { frame, view } = await session.look();
    return answer({ ...more, ...view }, frame);
  }

  tool(
    "connect",
    {
      description:
        "Opens a game and keeps it open, with an empty recording. Then call look. With a profile, it opens that saved chore, to mend or extend.",
      input: {
        target: z
          .string()
          .optional()
          .describe('Such as "browser:https://example.com/game", "adb" or "practice". The tool "targets" lists more'),
        width: PAGE_SIDE.describe("Of a browser's page. Default 540, a phone's; give 1280 for a desktop game"),
        height: PAGE_SIDE.describe("Default 960; give 800 for a desktop game"),
        profile: z.string().optional().describe("A saved profile, in the working folder"),
        chore: z.string().optional().describe("Which chore, if the profile has several"),
      },
    },
    async ({ target, width, height, profile: name, chore }) => {
      const profile = name && (await requireProfileAllowed(name, permissions));
      const chosen = target ?? (profile ? (await loadProfile(profile)).targets[0] : permissions.targets[0]);
      if (!chosen) throw new BotError("usage", 'Give a target. The tool "targets" lists them.');
      requireTargetAllowed(chosen, permissions);
      const sizes = Object.entries({ width, height }).flatMap(([key, size]) =>
        size ? `device.browser.${key}=${size}` : [],
      );
      await session.connect({ target: chosen, profile, chore, set: [...set, ...sizes] });
      return answer({ target: chosen, steps: recordedSteps() });
    },
  );

  tool(
    "look",
    {
      description:
        "Shows the screen: a picture, and each label, icon and button with its id, its panel, and whether it is greyed or covered. Boxes are in the screen's pixels, even where the picture is smaller. Ids hold until the next look or do. Kinds are guesses, and a label can be tapped too. Words may be misread, and `unread` marks those that surely are: trust the picture.",
      input: {},
      annotations: READ_ONLY,
    },
    () => look(),
  );

  tool(
    "do",
    {
      description:
        'Makes steps in turn, records those that work, and then answers as look does. It stops at the first that fails. Examples: {"tap":{"element":12}}, {"tap":"Shop"}, {"scrollUntil":"Temple"}, {"key":"back"}. The tool "reference" has all the steps.',
      input: {
        steps: z.array(z.record(z.string(), z.unknown())).min(1).max(50),
        record: z.boolean().default(true).describe("false leaves them out of the recording, for exploring"),
        replace: z.int().min(1).optional().describe("The number of the recorded step that these take the place of"),
      },
    },
    async ({ steps, record, replace }, context) => {
      requireStepsAllowed(steps, permissions);
      const { recorder } = session;
      const stop = (): void => recorder.session.stopPlaying();
      const beforeStep = (index: number): void => tellProgress(context, index, `Step ${index + 1} of ${steps.length}`);
      context.mcpReq.signal.addEventListener("abort", stop);
      const failure = await session.perform(steps, { record, replace, beforeStep }).then(() => undefined, errorOf);
      context.mcpReq.signal.removeEventListener("abort", stop);
      const told = { error: failure, log: recorder.takeMessages(), steps: recordedSteps() };
      // A step that was written wrongly can be tried again with the same ids.
      const result = failure?.code === "usage" ? answer(told) : look(told).catch(() => answer(told));
      return { ...(await result), isError: failure !== undefined };
    },
  );

  tool(
    "save",
    {
      description:
        'Writes the recorded steps as a profile, which "run" and "bot run" play with no agent. It should start from the screen that the game opens on.',
      input: {
        file: z
          .string()
          .regex(/\.ya?ml$/, "Expected a name that ends in .yaml")
          .describe('In the working folder, such as "daily/profile.yaml"'),
        every: z
          .string()
          .optional()
          .describe(
            'Plays it at most once in each period: "day", "week", "6 hours". A trial by "run" counts as that once',
          ),
        overwrite: z.boolean().default(false).describe("Replace the file if it exists"),
      },
    },
    async ({ file, every, overwrite }) => {
      for (const path of [file, resolve(file, "../evidence"), resolve(file, "../templates")])
        requireInWorkingFolder(path);
      const { recorder } = session;
      await recorder.edit(async (draft) => {
        if (every) draft.setEvery(every);
        await recorder.workspace.saveAs(file, overwrite ? "replace" : "refuse");
      });
      return answer({ file, steps: recordedSteps() });
    },
  );

  tool(
    "targets",
    {
      description: "Lists the windows, Android devices and browser tabs that can be opened.",
      input: {},
      annotations: READ_ONLY,
    },
    async (_, { mcpReq }) => {
      if (permissions.targets.length) return answer({ targets: permissions.targets.map((target) => ({ target })) });
      const found = (await discoverTargets(mcpReq.signal)).flatMap(({ targets }) => targets);
      const always = [
        { target: "browser:<url>", note: "any web game" },
        { target: "practice", note: "a small idle game to try things on" },
      ];
      return answer({ targets: [...found, ...always] });
    },
  );

  tool(
    "run",
    {
      description: `Plays a saved profile, or a puzzle bot, to its end. It first closes the open game, so save before. The puzzle bots are ${shippedProfiles().join(", ")}.`,
      input: {
        profile: z.string(),
        target: z.string().optional().describe("Default: the profile's own"),
        count: z.int().min(1).optional().describe("Stop after this many wins"),
      },
    },
    async ({ profile: name, target, count }, context) => {
      const profile = await requireProfileAllowed(name, permissions);
      for (const one of target ? [target] : (await loadProfile(profile)).targets)
        requireTargetAllowed(one, permissions);
      if (session.isOpen && session.recorder.workspace.hasUnsavedChanges)
        throw new BotError("unsaved", 'The recording has unsaved steps. Call "save", or "connect" anew to drop them.');
      await session.close();
      const events: BotEvent[] = [];
      const onEvent = (event: BotEvent): void => {
        events.push(event);
        if ([...TOLD_EVENTS, "state"].includes(event.type)) tellProgress(context, events.length, describeEvent(event));
      };
      const signal = AbortSignal.any([context.mcpReq.signal, session.signal]);
      const error = await run(profile, { target, count, set, signal, onEvent }).then(() => undefined, errorOf);
      const log = events.filter(({ type }) => TOLD_EVENTS.includes(type)).map(describeEvent);
      const picture = await pictureOf(events.find((event) => event.type === "error")?.frameFile);
      return {
        ...(await answer({ error, summary: events.at(-1), log: log.slice(-50) }, picture)),
        isError: error !== undefined,
      };
    },
  );

  tool(
    "history",
    {
      description: "Lists the latest runs of each chore, oldest first, with the screen of the last that failed.",
      input: { profile: z.string().optional().describe("Default: all") },
      annotations: READ_ONLY,
    },
    async ({ profile }) => {
      const { entries } = await readHistory(profile && resolve(locateProfile(profile)));
      const runs = withoutUrlSecrets(entries.slice(-LATEST_RUNS));
      return answer(
        { runs },
        await pictureOf(entries.slice(-LATEST_RUNS).findLast(({ frameFile }) => frameFile)?.frameFile),
      );
    },
  );

  tool(
    "reference",
    {
      description: "One page on the steps, their locators and options, and on mending a chore.",
      input: {},
      annotations: READ_ONLY,
    },
    async () => ({ content: [{ type: "text", text: STEPS_REFERENCE }] }),
  );
  return server;
}
