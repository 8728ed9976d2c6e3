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
