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

export const tabTarget = defineTarget({
  name: "tab",
  usage: "tab:<site or title>",
  check: (wanted) => (wanted ? undefined : 'Name the tab, as in tab:example.com. "bot targets" lists them.'),
  open: async (wanted, context) => (await import("./open.ts")).openTab(wanted, context),
});
