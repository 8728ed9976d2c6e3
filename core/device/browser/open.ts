import type { BrowserContext, Page } from "playwright-core";
import { abortable } from "../../base/clock.ts";
import { BotError, firstLineOf, messageOf } from "../../base/errors.ts";
import type { Emit } from "../../base/events.ts";
import type { Device } from "../device.ts";
import type { DeviceSettings } from "../settings.ts";
import type { TargetContext } from "../target.ts";
import { BrowserDevice } from "./browser-device.ts";
import { findBrowser } from "./executable.ts";
import { loaded } from "./loading.ts";
import { chooseTab, openTabs, ownEndpoint } from "./own-browser.ts";
import { Tabs } from "./tabs.ts";

/** With Chromium's sandbox, which keeps a game's site and its adverts from the computer, wherever that can start. */
export async function launchSandboxed<T>(
  launch: (sandbox: boolean) => Promise<T>,
  emit: Emit,
  isRoot: boolean,
): Promise<T> {
  if (isRoot) return launch(false);
  try {
    return await launch(true);
  } catch (error) {
    if (!/sandboxing failed|no usable sandbox|suid sandbox|new namespace/i.test(messageOf(error))) throw error;
    emit({
      type: "log",
      message: "This system cannot start the browser's sandbox, so it runs without. Open only sites that you trust.",
    });
    return launch(false);
  }
}

async function openContext(
  { headless, touch, userData, endpoint }: DeviceSettings["browser"],
  emit: Emit,
): Promise<{ context: BrowserContext; close: () => Promise<void> }> {
  const { chromium } = await import("playwright-core");
  // We set the viewport ourselves, on the session that captures.
  const contextOptions = { viewport: null, hasTouch: touch };
  if (endpoint) {
    const browser = await chromium.connectOverCDP(endpoint);
    return { context: await browser.newContext(contextOptions), close: () => browser.close() };
  }
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const options = { executablePath: findBrowser(), headless, ...signals, ...contextOptions };
  const context = await launchSandboxed(
    (chromiumSandbox) => chromium.launchPersistentContext(userData ?? "", { ...options, chromiumSandbox }),
    emit,
    process.getuid?.() === 0,
  );
  return { context, close: () => context.close() };
}

export async function openBrowser(
  url: string,
  { settings: { browser: settings }, signal, emit }: TargetContext,
): Promise<Device> {
  const { context, close } = await openContext(settings, emit).catch((error: unknown) => {
    if (error instanceof BotError) throw error;
    const fix = settings.endpoint
      ? "Check device.browser.endpoint."
      : "A shown browser needs a display, and a userData folder serves one browser at a time.";
    throw new BotError("browser-failed", `The browser did not open (${firstLineOf(error)}). ${fix}`);
  });
  try {
    const page = context.pages()[0] ?? (await context.newPage());
    const tabs = new Tabs(settings, true, emit);
    await tabs.add(page);
    await abortable(
      loaded(page, (options) => page.goto(url, options)),
      signal,
    );
    return new BrowserDevice(tabs, settings, close);
  } catch (error) {
    await close();
    signal.throwIfAborted();
    throw new BotError(
      "page-failed",
      `Cannot open ${url} (${firstLineOf(error)}). Check the address and the connection.`,
    );
  }
}

async function idOf(page: Page): Promise<string> {
  const session = await page.context().newCDPSession(page);
  return (await session.send("Target.getTargetInfo")).targetInfo.targetId;
}

/** Plays in an open tab of the player's browser, and leaves it open. */
export async function openTab(
  wanted: string,
  { settings: { browser: settings }, emit, lock }: TargetContext,
): Promise<Device> {
  const endpoint = settings.endpoint ?? (await ownEndpoint());
  const { id, url } = chooseTab(wanted, await openTabs(endpoint));
  const release = await lock(`the browser's tab ${id}`);
  const { chromium } = await import("playwright-core");
  try {
    const browser = await chromium.connectOverCDP(endpoint as string, { noDefaults: true });
    const [context] = browser.contexts();
    // With no listener, the library would cancel the dialogs of the player's other tabs.
    context.on("dialog", () => undefined);
    const tabs = new Tabs(settings, false, emit);
    for (const page of context.pages().filter((one) => one.url() === url)) {
      if ((await idOf(page)) !== id) continue;
      await tabs.add(page);
      return new BrowserDevice(tabs, settings, () => browser.close().finally(release));
    }
    await browser.close();
    throw new Error("it has just been closed or left");
  } catch (error) {
    release();
    throw new BotError(
      "browser-failed",
      `Cannot play in that tab (${firstLineOf(error)}). Load it again, and run again.`,
    );
  }
}
