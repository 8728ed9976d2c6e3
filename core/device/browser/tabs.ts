// The tab that is played in, and what its page opens: dialogs, and other tabs.
import type { CDPSession, Dialog, Page } from "playwright-core";
import { BotError } from "../../base/errors.ts";
import type { Emit } from "../../base/events.ts";
import type { DialogAnswerer } from "../device.ts";
import type { DeviceSettings } from "../settings.ts";
import { loaded } from "./loading.ts";
import { Screencast } from "./screencast.ts";

export interface Tab {
  page: Page;
  session: CDPSession;
  screencast: Screencast;
  hasCrashed: boolean;
}

/** A blank page that the game writes in has no host. */
const hostOf = (url: string): string => (URL.canParse(url) ? new URL(url).hostname.replace(/^www\./, "") : "");

export class Tabs {
  /** What the next question of the page is answered with. */
  answer: DialogAnswerer | undefined;
  /** The game's first tab, and then each that was followed. */
  #open: Tab[] = [];
  #arriving: Promise<unknown> = Promise.resolve();
  #unanswered: string | undefined;
  /** The site that the game's first tab was last on. */
  #home = "";

  /** With `emulates`, each tab gets the size that the settings give. A player's own keeps the size of its window. */
  constructor(
    private readonly settings: DeviceSettings["browser"],
    readonly emulates: boolean,
    private readonly emit: Emit,
  ) {}

  /** The newest that is open. It throws once for a question that nothing answered. */
  async current(): Promise<Tab> {
    await this.#arriving;
    const question = this.#unanswered;
    this.#unanswered = undefined;
    if (question !== undefined)
      throw new BotError(
        "unanswered-dialog",
        `The page asked "${question}", and nothing answers that, so it was cancelled. To say OK, add "answer: true" to the step, and "spendRealMoney: true" if it names a price.`,
      );
    return this.#open.findLast(({ page }) => !page.isClosed()) ?? this.#open[0];
  }

  async add(page: Page): Promise<Tab> {
    const session = await page.context().newCDPSession(page);
    const tab = { page, session, screencast: new Screencast(session), hasCrashed: false };
    page.on("crash", () => Object.assign(tab, { hasCrashed: true }));
    page.on("dialog", (dialog) => void this.#onDialog(dialog).catch(() => undefined));
    page.on("popup", (popup) => {
      this.#arriving = this.#onPopup(popup).catch(() => undefined);
    });
    const { width, height, scale: deviceScaleFactor } = this.settings;
    if (this.emulates)
      await session.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: false });
    else await page.bringToFront();
    this.#open.push(tab);
    return tab;
  }

  /** Loads the game again. A page that no longer answers cannot even reload, so it gives way to a new tab. */
  async restart(isFrozen: boolean): Promise<void> {
    const [first, ...followed] = this.#open.splice(0);
    for (const { page } of followed) await page.close();
    if (!isFrozen) {
      this.#open = [first];
      return loaded(first.page, (options) => first.page.reload(options));
    }
    const [url, fresh] = [first.page.url(), await first.page.context().newPage()];
    await first.page.close();
    await this.add(fresh);
    await loaded(fresh, (options) => fresh.goto(url, options));
  }

  async #onDialog(dialog: Dialog): Promise<void> {
    const [kind, message] = [dialog.type(), dialog.message()];
    // A notice has no other answer, and a page is left only when the bot was told to load it again.
    const answer = kind === "alert" || kind === "beforeunload" ? true : this.answer?.(message);
    if (kind === "confirm" || kind === "prompt") this.answer = undefined;
    if (answer === undefined) this.#unanswered = message;
    this.emit({ type: "dialog", kind, message, accepted: answer !== undefined && answer !== false });
    if (answer === undefined || answer === false) return dialog.dismiss();
    return dialog.accept(answer === true ? dialog.defaultValue() : answer);
  }

  async #onPopup(popup: Page): Promise<void> {
    this.#home = hostOf(this.#open[0].page.url());
    const closeIfForeign = async (): Promise<boolean> => {
      const host = hostOf(popup.url());
      const isGames = !host || [this.#home, ...this.settings.follow].some((site) => `.${host}`.endsWith(`.${site}`));
      if (isGames) return false;
      this.emit({
        type: "log",
        message: `Closed a new tab of ${host}. If it is the game's, name it in device.browser.follow.`,
      });
      await popup.close();
      return true;
    };
    if (await closeIfForeign()) return;
    // An advert's tab often starts blank, or on the game's own site.
    popup.on("framenavigated", (frame) => frame === popup.mainFrame() && void closeIfForeign().catch(() => undefined));
    await this.add(popup);
    this.emit({ type: "log", message: "The game opened a new tab, and play goes on there." });
  }
}
