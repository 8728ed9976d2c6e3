import type { Page } from "playwright-core";

const LOAD_WAIT_MS = 5000;

/** Navigates, and gives the page's pictures a moment. One that is heavy with adverts may never finish loading. */
export async function loaded(
  page: Page,
  navigate: (options: { waitUntil: "commit" }) => Promise<unknown>,
): Promise<void> {
  await navigate({ waitUntil: "commit" });
  await page.waitForLoadState("load", { timeout: LOAD_WAIT_MS }).catch(() => undefined);
}
