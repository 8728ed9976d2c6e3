import { defineTarget } from "../target.ts";

export const windowTarget = defineTarget({
  name: "window",
  usage: "window:<title>",
  check: (title) => (title ? undefined : 'A window needs a title, as in window:Pattern. "bot targets" lists them.'),
  open: async (title, context) => (await import("./open.ts")).openWindow(title, context),
});
