import { EventEmitter, once } from "node:events";
import type { CDPSession } from "playwright-core";
import type { Frame } from "../../base/frame.ts";
import { decodeImage } from "../../vision/image-file.ts";

/** A page that paints nothing for this long is still, and its last frame stands. */
const STILL_MS = 25;

/** Frames as the page paints them. A screenshot waits for a paint of its own, and takes three times as long. */
export class Screencast {
  readonly #painted = new EventEmitter();
  #isOn = false;
  #unread: string | undefined;
  #last: Frame | undefined;

  constructor(private readonly session: CDPSession) {
    session.on("Page.screencastFrame", ({ data, sessionId }) => {
      // The page may have closed, which the next gesture or capture reports.
      session.send("Page.screencastFrameAck", { sessionId }).catch(() => undefined);
      this.#unread = data;
      this.#painted.emit("frame");
    });
  }

  /** Undefined until the first has come. */
  async latest(): Promise<Frame | undefined> {
    if (!this.#isOn) await this.session.send("Page.startScreencast", { format: "jpeg", quality: 90 });
    this.#isOn = true;
    if (!this.#unread)
      await once(this.#painted, "frame", { signal: AbortSignal.timeout(STILL_MS) }).catch(() => undefined);
    const unread = this.#unread;
    this.#unread = undefined;
    if (unread) this.#last = await decodeImage(Buffer.from(unread, "base64"), "The browser's frame");
    return this.#last;
  }

  async stop(): Promise<void> {
    if (this.#isOn) await this.session.send("Page.stopScreencast");
    this.#isOn = false;
    this.#unread = undefined;
    this.#last = undefined;
  }
}
