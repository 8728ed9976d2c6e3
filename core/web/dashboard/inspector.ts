import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { BotError } from "../../base/errors.ts";
import { crop, type Frame } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import type { Profile } from "../../profile/load.ts";
import { loadProfile } from "../../profile/load.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import { assemble } from "../../run/assemble.ts";
import type { Session } from "../../run/session.ts";
import { colour } from "../../screen/colour.ts";
import { image } from "../../screen/image.ts";
import { isMiss } from "../../screen/locator.ts";
import { text } from "../../screen/text.ts";
import { HEX_COLOUR } from "../../vision/colour.ts";
import { saveImage } from "../../vision/image-file.ts";
import type { RecorderSlot } from "./recorder-slot.ts";

export interface Finding {
  box: Rect;
  label: string;
}

export interface Trial {
  found: Finding[];
  why?: string;
  typescript: string;
  yaml: string;
}

const FRAMES_KEPT = 16;

function codeFor(kind: string, value: string, folder: string): Pick<Trial, "typescript" | "yaml"> {
  const quoted = JSON.stringify(kind === "image" ? relative(folder, value).replaceAll(sep, "/") : value);
  const argument = kind === "image" ? `new URL(${quoted}, import.meta.url)` : quoted;
  return {
    typescript: `import { ${kind} } from "tapwright";\n\nconst target = ${kind}(${argument});`,
    yaml: `tap: { ${kind}: ${quoted} }`,
  };
}

async function closeViewer(viewer?: { session: Promise<Session> }): Promise<void> {
  const session = await viewer?.session.catch(() => undefined);
  await session?.close();
}

/** Which frame a question is about, and whose services and folder it uses. */
export interface Subject {
  frame?: number;
  profile?: string;
}

/** Frozen frames, and the questions that a plugin's author asks of them. */
export class Inspector {
  latest: { id: number; frame: Frame } | undefined;
  readonly #frames = new Map<number, Frame>();
  /** A session for the services of the profile that was last named. */
  #viewer: { profile: string; session: Promise<Session> } | undefined;
  /** The profile that the last frame was frozen with. */
  #frozenWith = "";

  constructor(private readonly slot: RecorderSlot) {}

  /** While a chore is recorded, its game is what is looked at, and its folder is where templates go. */
  get recorder(): Recorder | undefined {
    return this.slot.recorder;
  }

  freeze(frame: Frame): { id: number; frame: Frame } {
    this.latest = { id: (this.latest?.id ?? 0) + 1, frame };
    this.#frames.set(this.latest.id, frame);
    this.#frames.delete(this.latest.id - FRAMES_KEPT);
    return this.latest;
  }

  #frameOf({ frame: id = this.latest?.id ?? 0 }: Subject): Frame {
    const frame = this.#frames.get(id);
    if (frame) return frame;
    throw new BotError(
      "no-frame",
      `${id ? "That picture is no longer kept" : "There is no picture yet"}. Freeze a frame, or open a screenshot.`,
    );
  }

  /** Where paths start. A shipped profile is not the author's to add to, so then it is the present folder. */
  #folderOf({ profile = "" }: Subject): string {
    return this.recorder?.workspace.files.folder ?? (existsSync(profile) ? dirname(profile) : ".");
  }

  /** One look at a target that no run is using. */
  async capture(name: string, profile: Profile | undefined, signal: AbortSignal): Promise<Frame> {
    if (name.startsWith("replay:"))
      throw new BotError("usage", "Open a trace in the Trace tab, and choose Inspect there.");
    const session = await assemble(name, profile ?? {}, { signal, onlyLooks: true });
    this.#frozenWith = profile?.source.file ?? "";
    try {
      await session.bot.clock.sleep(1000);
      return await session.bot.screen.look();
    } finally {
      await session.close();
    }
  }

  /** The vision services that a run of the profile would use. */
  async #eyesOf(named?: string): Promise<Eyes> {
    if (this.recorder) return this.recorder.session.bot.eyes;
    const profile = named ?? this.#frozenWith;
    if (this.#viewer?.profile !== profile) {
      const earlier = this.#viewer;
      this.#viewer = { profile, session: this.#openViewer(profile) };
      await closeViewer(earlier);
    }
    const { session } = this.#viewer;
    // A profile that does not load may be mended, so that failure is not kept.
    session.catch(() => (this.#viewer = undefined));
    return (await session).bot.eyes;
  }

  async #openViewer(profile: string): Promise<Session> {
    const picture = { capture: async () => this.#frameOf({}), perform: async () => undefined };
    return assemble(picture, profile ? await loadProfile(profile) : {}, { dryRun: true });
  }

  async words(subject: Subject): Promise<Finding[]> {
    const { ocr } = await this.#eyesOf(subject.profile);
    return (await ocr.read(this.#frameOf(subject))).map((line) => ({
      box: line.box,
      label: `${line.text} (${line.confidence.toFixed(2)}${line.dimmed ? ", dimmed" : ""})`,
    }));
  }

  /** Returns the file, which is never one that was there before. */
  async saveTemplate(name: string, box: Rect, subject: Subject): Promise<string> {
    if (!/^[\p{L}\p{N}][\p{L}\p{N} _-]{0,80}$/u.test(name))
      throw new BotError("usage", "Name the template with letters, digits, spaces and dashes only.");
    const frame = this.#frameOf(subject);
    const isOnPicture =
      Math.min(box.x, box.y) >= 0 && box.x + box.width <= frame.width && box.y + box.height <= frame.height;
    if (!isOnPicture || Math.min(box.width, box.height) < 1)
      throw new BotError(
        "usage",
        `That box is empty or goes off the ${frame.width}x${frame.height} picture. Drag one on it.`,
      );
    const template = crop(frame, box);
    // The matcher refuses one that it could not find again.
    await image(template).find(frame, await this.#eyesOf(subject.profile));
    const file = join(this.#folderOf(subject), "templates", `${name}.png`);
    if (existsSync(file)) throw new BotError("exists", `${file} exists. Choose another name, or delete it first.`);
    await mkdir(dirname(file), { recursive: true });
    await saveImage(template, file);
    return file;
  }

  async attempt(kind: "text" | "colour" | "image", value: string, subject: Subject): Promise<Trial> {
    if (kind === "colour" && !HEX_COLOUR.test(value))
      throw new BotError("usage", "Write a colour as #rrggbb, or click on the picture to pick one.");
    const code = codeFor(kind, value, this.#folderOf(subject));
    const locators = { text: () => text(value), colour: () => colour(value), image: () => image(value, { all: true }) };
    const found = await locators[kind]().find(this.#frameOf(subject), await this.#eyesOf(subject.profile));
    if (isMiss(found)) return { found: [], why: found.why, ...code };
    if ("all" in found)
      return { found: found.all.map(({ box, score }) => ({ box, label: `score ${score.toFixed(2)}` })), ...code };
    return {
      found: [
        {
          box: found.box,
          label: "pixels" in found ? `${found.pixels} pixels` : `${found.text} (${found.confidence.toFixed(2)})`,
        },
      ],
      ...code,
    };
  }

  async close(): Promise<void> {
    await closeViewer(this.#viewer);
  }
}
