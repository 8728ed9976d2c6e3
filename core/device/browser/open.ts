import type { BrowserContext } from "playwright-core";
import { abortable } from "../../base/clock.ts";
import { BotError, firstLineOf, messageOf } from "../../base/errors.ts";
import type { Emit } from "../../base/events.ts";
import type { Device } from "../device.ts";
import type { DeviceSettings } from "../settings.ts";
import type { TargetContext } from "../target.ts";
import { BrowserDevice } from "./browser-device.ts";
import { findBrowser } from "./executable.ts";
import { loaded } from "./loading.ts";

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
    const session = await context.newCDPSession(page);
    await session.send("Emulation.setDeviceMetricsOverride", {
      width: settings.width,
      height: settings.height,
      deviceScaleFactor: settings.scale,
      mobile: false,
    });
    await abortable(
      loaded(page, (options) => page.goto(url, options)),
      signal,
    );
    return new BrowserDevice(page, session, settings, close);
  } catch (error) {
    await close();
    signal.throwIfAborted();
    throw new BotError(
      "page-failed",
      `Cannot open ${url} (${firstLineOf(error)}). Check the address and the connection.`,
    );
  }
}
