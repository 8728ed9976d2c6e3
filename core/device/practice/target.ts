import { UsageError } from "../../base/errors.ts";
import { defineTarget } from "../target.ts";

export const practiceTarget = defineTarget({
  name: "practice",
  usage: "practice[:<seed>]",
  check: (seed) =>
    /^\d{0,9}$/.test(seed) ? undefined : `"${seed}" is not a seed. Use a whole number, as in practice:7.`,
  async open(seed, { practice, settings }) {
    if (!practice)
      throw new UsageError(
        "No plugin with a practice game is named. Name one, or choose a window, adb or browser target.",
      );
    const { PracticeDevice } = await import("./practice-device.ts");
    const { surprises, slow } = settings.practice;
    return new PracticeDevice(await practice({ seed: Number(seed || 1), surprises }), { slow });
  },
});
