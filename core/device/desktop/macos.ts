import { BotError } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import { contains, type Rect } from "../../base/geometry.ts";
import type { WindowSystem } from "./window-system.ts";

/** An entry of CGWindowListCopyWindowInfo. Bounds are in points from the main display's top left. */
export interface QuartzWindow {
  kCGWindowNumber: number;
  kCGWindowOwnerPID: number;
  kCGWindowLayer: number;
  kCGWindowAlpha: number;
  kCGWindowBounds: { X: number; Y: number; Width: number; Height: number };
  kCGWindowOwnerName?: string;
  kCGWindowName?: string;
  kCGWindowIsOnscreen?: boolean;
}

export interface Quartz {
  /** On-screen windows come front to back; the full list has no order. */
  windows(which: "on-screen" | "all"): QuartzWindow[];
  mainDisplay(): Rect;
  canRecordScreen(): boolean;
  isTrustedForAccessibility(): boolean;
  /** Returns false if macOS has not allowed this terminal to script System Events. */
  activate(pid: number): boolean;
  /** Set on macOS 15 and later, where the call that libnut captures with is obsolete. */
  grab?(area: Rect): Promise<Frame>;
}

/** The Dock and the system's overlays, from this layer up, span the screen but let clicks through. */
const DOCK_LAYER = 20;
const SMALLEST_WINDOW = 80;

function requirePermissions(quartz: Quartz): void {
  const missing = [
    ...(quartz.canRecordScreen() ? [] : ["Screen Recording"]),
    ...(quartz.isTrustedForAccessibility() ? [] : ["Accessibility"]),
  ];
  if (!missing.length) return;
  throw new BotError(
    "no-permission",
    `macOS has not given this terminal ${missing.join(" or ")} permission. Turn it on in System Settings > Privacy & Security > ${missing.join(", and > ")}, then reopen the terminal.`,
  );
}

const areaOf = ({ kCGWindowBounds: { X, Y, Width, Height } }: QuartzWindow): Rect => ({
  x: X,
  y: Y,
  width: Width,
  height: Height,
});
/** iPhone Mirroring's window, like some games', may have no title of its own. */
const titleOf = (window: QuartzWindow): string => window.kCGWindowName || window.kCGWindowOwnerName || "";
const isOrdinary = (window: QuartzWindow): boolean =>
  window.kCGWindowLayer === 0 && window.kCGWindowAlpha > 0 && window.kCGWindowBounds.Height >= SMALLEST_WINDOW;

/** macOS tells no client area, so a frame includes the title bar. */
export function openMacOs(quartz: Quartz): WindowSystem {
  requirePermissions(quartz);
  const find = (id: number): QuartzWindow | undefined =>
    quartz.windows("all").find((window) => window.kCGWindowNumber === id);
  const hasFocus = (id: number): boolean => quartz.windows("on-screen").find(isOrdinary)?.kCGWindowNumber === id;
  return {
    list: () =>
      quartz
        .windows("all")
        .filter((window) => isOrdinary(window) && (window.kCGWindowIsOnscreen || window.kCGWindowName))
        .map((window) => ({ id: window.kCGWindowNumber, title: titleOf(window) })),
    clientArea(id) {
      const window = find(id);
      if (!window) return "closed";
      return window.kCGWindowIsOnscreen ? areaOf(window) : "minimised";
    },
    bringToFront(id) {
      const window = find(id);
      // Raising needs a third permission, so it is not asked for while the window is in front anyway.
      if (!window || hasFocus(id) || quartz.activate(window.kCGWindowOwnerPID)) return undefined;
      return "To let the bot raise it, allow this terminal to control System Events in System Settings > Privacy & Security > Automation.";
    },
    hasFocus,
    grab: quartz.grab,
    coverOf(id, points) {
      const screen = quartz.mainDisplay();
      for (const window of quartz.windows("on-screen")) {
        if (window.kCGWindowNumber === id) break;
        const area = areaOf(window);
        const isOverlay =
          window.kCGWindowLayer >= DOCK_LAYER && area.width >= screen.width && area.height >= screen.height;
        const isCursor = window.kCGWindowOwnerName === "Window Server";
        if (window.kCGWindowAlpha > 0 && !isOverlay && !isCursor && points.some((point) => contains(area, point)))
          return titleOf(window);
      }
      return undefined;
    },
    screenArea: () => quartz.mainDisplay(),
    close() {},
  };
}
