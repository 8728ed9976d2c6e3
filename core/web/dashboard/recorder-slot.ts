import { BotError } from "../../base/errors.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import type { Opening } from "../../recorder/workspace.ts";

/** The dashboard's one recorder: that of `bot record`, or one that a page has opened. */
export class RecorderSlot {
  /** Only a recorder that a page opened is closed here. */
  isOwn = false;
  #isOpening = false;

  constructor(
    public recorder: Recorder | undefined,
    private readonly signal: AbortSignal,
  ) {}

  get required(): Recorder {
    if (this.recorder) return this.recorder;
    throw new BotError("no-recorder", "The recorder has been closed. Reload the page.");
  }

  async open(opening: Opening): Promise<void> {
    if (this.recorder || this.#isOpening)
      throw new BotError("busy", "The recorder is open already. Finish in the Record tab first.");
    this.#isOpening = true;
    try {
      const { Recorder } = await import("../../recorder/recorder.ts");
      this.recorder = await Recorder.open(opening, this.signal);
      this.isOwn = true;
    } finally {
      this.#isOpening = false;
    }
  }

  /** Gives the file that any unsaved steps are kept in. */
  async close(): Promise<string | undefined> {
    const { recorder } = this;
    if (!this.isOwn) return undefined;
    this.recorder = undefined;
    this.isOwn = false;
    return recorder?.close();
  }
}
