import { BotError } from "../../base/errors.ts";
import { withNativeCode } from "../../base/native.ts";
import type { Device } from "../device.ts";
import type { TargetContext } from "../target.ts";
import { openDesktopIo } from "./desk.ts";
import { WindowDevice } from "./window-device.ts";
import { chooseWindow, type WindowSystem } from "./window-system.ts";

/** Checked before libnut loads, because without a display it crashes the process. */
export function requireX11(env: NodeJS.ProcessEnv): void {
  if (env.WAYLAND_DISPLAY || env.XDG_SESSION_TYPE === "wayland") {
    throw new BotError(
      "wayland",
      [
        "This is a Wayland session, where other windows capture as black. On Sway, Hyprland or the like, play through VNC:",
        "  wayvnc 127.0.0.1 5900 &",
        "  npx tapwright run <profile> --target vnc:127.0.0.1:5900",
        "On GNOME or KDE, start the game on a desktop of its own, which leaves your mouse free:",
        "  vncserver :1 -localhost -SecurityTypes VncAuth -xstartup <the game>",
        "  TAPWRIGHT_VNC_PASSWORD=<its password> npx tapwright run <profile> --target vnc:127.0.0.1:5901",
        "Or log in to an X11 (Xorg) session, or use --target adb or browser:<url>.",
      ].join("\n"),
    );
  }
  if (!env.DISPLAY)
    throw new BotError(
      "no-display",
      "There is no display, so there are no windows. Run it on a desktop, or use --target adb, browser:<url> or practice.",
    );
}

/** What to do when the native code does not load. */
export function adviceFor(platform: NodeJS.Platform, arch: string): string {
  const instead = "use --target adb or browser:<url>.";
  if (arch === "arm64" && platform === "win32")
    return `It is built only for x86-64. Install Node for x64, or ${instead}`;
  if (arch !== "x64" && platform !== "darwin") return `It is built only for x86-64, so on ${arch} ${instead}`;
  return `${platform === "linux" ? "Install libx11-6 and libxtst6" : "Install Tapwright again"}, or ${instead}`;
}

function withDesktopCode<T>(load: () => Promise<T>): Promise<T> {
  return withNativeCode("The window target", adviceFor(process.platform, process.arch), load);
}

export function openWindowSystem(): Promise<WindowSystem> {
  return withDesktopCode(async () => {
    if (process.platform === "win32") return (await import("./win32.ts")).openWin32();
    if (process.platform === "darwin")
      return (await import("./macos.ts")).openMacOs((await import("./quartz.ts")).quartz);
    requireX11(process.env);
    return (await import("./x11.ts")).openX11();
  });
}

export async function openWindow(title: string, { emit, lock }: Pick<TargetContext, "emit" | "lock">): Promise<Device> {
  const system = await openWindowSystem();
  try {
    const window = chooseWindow(system.list(), title);
    const io = await withDesktopCode(() => openDesktopIo(system));
    const release = await lock(
      process.env.DISPLAY ? `the mouse of display ${process.env.DISPLAY.replace(/\.\d+$/, "")}` : "the mouse",
    );
    system.bringToFront(window.id);
    return new WindowDevice(window, system, io, emit, release);
  } catch (error) {
    system.close();
    throw error;
  }
}
