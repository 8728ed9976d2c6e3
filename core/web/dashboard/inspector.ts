import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { BotError } from "../../base/errors.ts";
import { crop, type Frame } from "../../base/frame.ts";
import type { Rect } from "../../base/geometry.ts";
import type { Eyes } from "../../recognition/eyes.ts";
import type { Profile } from "../../runtime/profile/load.ts";
import { loadProfile } from "../../runtime/profile/load.ts";
import { assemble } from "../../runtime/run/assemble.ts";
import type { Session } from "../../runtime/run/session.ts";
import { colour } from "../../screen/colour.ts";
import { image } from "../../screen/image.ts";
import { isMiss } from "../../screen/locator.ts";
import { text } from "../../screen/text.ts";
import { HEX_COLOUR } from "../../vision/colour.ts";
import { saveImage } from "../../vision/image-file.ts";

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

const TEMPLATES = "templates";

async function closeViewer(viewer?: { session: Promise<Session> }): Promise<void> {
  const session = await viewer?.session.catch(() => undefined);
  await session?.close();
}

/** One frozen frame, and the questions that a plugin's author asks of it. */
export class Inspector {
  frozen: Frame | undefined;
  /** A session that shows the frozen frame, for the services of the profile that was last named. */
  #viewer: { profile: string; session: Promise<Session> } | undefined;
  /** The profile that the frame was frozen with. */
  #frozenWith = "";

  get #frame(): Frame {
    if (this.frozen) return this.frozen;
    throw new BotError("no-frame", "There is no picture yet. Freeze a frame, or open a screenshot.");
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
  async #eyesOf(named?: string | null): Promise<Eyes> {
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
    const picture = { capture: async () => this.#frame, perform: async () => undefined };
    return assemble(picture, profile ? await loadProfile(profile) : {}, { dryRun: true });
  }

  async words(profile?: string | null): Promise<Finding[]> {
    const { ocr } = await this.#eyesOf(profile);
    return (await ocr.read(this.#frame)).map((line) => ({
      box: line.box,
      label: `${line.text} (${line.confidence.toFixed(2)}${line.dimmed ? ", dimmed" : ""})`,
    }));
  }

  /** Returns the file, which is never one that was there before. */
  async saveTemplate(name: string, box: Rect): Promise<string> {
    if (!/^[\p{L}\p{N}][\p{L}\p{N} _-]{0,80}$/u.test(name))
      throw new BotError("usage", "Name the template with letters, digits, spaces and dashes only.");
    const file = `${TEMPLATES}/${name}.png`;
    if (existsSync(file)) throw new BotError("exists", `${file} exists. Choose another name, or delete it first.`);
    await mkdir(TEMPLATES, { recursive: true });
    await saveImage(crop(this.#frame, box), file);
    return file;
  }

  async attempt(kind: "text" | "colour" | "image", value: string, profile?: string): Promise<Trial> {
    if (kind === "colour" && !HEX_COLOUR.test(value))
      throw new BotError("usage", "Write a colour as #rrggbb, or click on the picture to pick one.");
    const quoted = JSON.stringify(value);
    const code = {
      typescript: kind === "image" ? `image(new URL(${quoted}, import.meta.url))` : `${kind}(${quoted})`,
      yaml: `when: { ${kind}: ${quoted} }`,
    };
    const found = await (kind === "text"
      ? text(value)
      : kind === "colour"
        ? colour(value)
        : image(value, { all: true })
    ).find(this.#frame, await this.#eyesOf(profile));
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
