import type { PluginTools } from "tapwright";

/** The reader loads only for a picture, so that solving a file starts at once. */
const tools: PluginTools = {
  read: async (frame, eyes) => (await import("./read.ts")).readScreen(frame, eyes),
};

export default tools;
