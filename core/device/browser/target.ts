import { defineTarget } from "../target.ts";

export const browserTarget = defineTarget({
  name: "browser",
  usage: "browser:<url>",
  check(url) {
    if (/^(https?|file):/i.test(url) && URL.canParse(url)) return undefined;
    return `"${url}" is not a web address. Write it in full, as in browser:https://example.com/game.`;
  },
  open: async (url, context) => (await import("./open.ts")).openBrowser(url, context),
});
