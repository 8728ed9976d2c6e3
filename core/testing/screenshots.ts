import { fileURLToPath } from "node:url";
import { virtualClock } from "../clock.ts";
import type { Device } from "../device/device.ts";
import { Finished } from "../machine/bot.ts";
import type { Frame } from "../vision/frame.ts";
import { loadImage } from "../vision/image-file.ts";

/** Shows each picture until a gesture is made on it. The run ends after a gesture on the last. */
export async function screenshotDevice(pictures: readonly (string | URL | Frame)[]): Promise<Device> {
  const frames = await Promise.all(
    pictures.map((picture) =>
      picture instanceof URL
        ? loadImage(fileURLToPath(picture))
        : typeof picture === "string"
          ? loadImage(picture)
          : picture,
    ),
  );
  let shown = 0;
  return {
    clock: virtualClock(),
    async capture() {
      if (shown >= frames.length) throw new Finished();
      return frames[shown];
    },
    perform: async () => void shown++,
    close: async () => undefined,
  };
}
