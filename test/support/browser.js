import { chromium } from "playwright-core";
import { program } from "./machine.js";

/** Runs `use` on a page, and fails if the page's own script did. */
export async function withPage(url, use, options = {}) {
  const browser = await chromium.launch({ executablePath: program("chromium") });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.setDefaultTimeout(60_000);
    await page.goto(url);
    await use(
      page,
      (name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` }),
    );
    if (errors.length) throw errors[0];
  } finally {
    await browser.close();
  }
}

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** One browser for many tests. `closePages` ends a test's pages, and fails if a script of theirs did. */
export async function startBrowser() {
  const browser = await chromium.launch({ executablePath: program("chromium") });
  const errors = [];
  return {
    /** In a profile of its own. More tabs of it come from `page.context()`. */
    async open(url, options = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
      context.on("weberror", (error) => errors.push(error.error()));
      context.setDefaultTimeout(60_000);
      const page = await context.newPage();
      await page.goto(url);
      return page;
    },
    async closePages() {
      for (const context of browser.contexts()) await context.close();
      const [error] = errors.splice(0);
      if (error) throw error;
    },
    close: () => browser.close(),
  };
}

export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

/** Whether all of it is inside the window. */
export async function isInView(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const window = locator.page().viewportSize();
  return x >= -1 && y >= -1 && x + width <= window.width + 1 && y + height <= window.height + 1;
}

/** Moves fingers together, each along its `[from, to]`. */
export async function slide(page, ...fingers) {
  const steps = 6;
  const session = await page.context().newCDPSession(page);
  const touch = (type, share) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map(([from, to], id) => ({
        id,
        x: from.x + (to.x - from.x) * share,
        y: from.y + (to.y - from.y) * share,
      })),
    });
  await touch("touchStart", 0);
  for (let step = 1; step <= steps; step++) await touch("touchMove", step / steps);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}
