import { fileURLToPath } from "node:url";
import { virtualClock } from "../base/clock.ts";
import { Ended } from "../base/ending.ts";
import type { Frame } from "../base/frame.ts";
import type { Device } from "../device/device.ts";
import { loadImage } from "../vision/image-file.ts";

async function frameOf(picture: string | URL | Frame): Promise<Frame> {
  if (picture instanceof URL) return loadImage(fileURLToPath(picture));
  return typeof picture === "string" ? loadImage(picture) : picture;
}

/** Shows each picture until a gesture is made on it. The run ends after a gesture on the last. */
export async function screenshotDevice(pictures: readonly (string | URL | Frame)[]): Promise<Device> {
  const frames = await Promise.all(pictures.map(frameOf));
  let shown = 0;
  let wasTouched = false;
  return {
    clock: virtualClock(),
    async capture() {
      if (wasTouched) shown++;
      wasTouched = false;
      if (shown >= frames.length) throw new Ended();
      return frames[shown];
    },
    async perform() {
      wasTouched = true;
    },
  };
}
