import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { defineTarget } from "tapwright";
import { loadImage } from "tapwright/vision";

/** A folder of screenshots, in the order of their names. Each gesture turns to the next. */
export default defineTarget({
  name: "slides",
  usage: "slides:<folder>",
  check: (folder) => (existsSync(folder) ? undefined : `There is no folder "${folder}". Check the path.`),
  async open(folder) {
    const files = readdirSync(folder).sort();
    const frames = await Promise.all(files.map((file) => loadImage(join(folder, file))));
    let shown = 0;
    return {
      capture: async () => frames[shown],
      async perform(gestures) {
        shown = Math.min(shown + gestures.length, frames.length - 1);
      },
    };
  },
});
