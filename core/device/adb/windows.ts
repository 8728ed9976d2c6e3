import type { Shell } from "./shell.ts";

/** What Android's window manager says. The fields are those of AOSP's DisplayContent and KeyguardServiceDelegate. */
export interface WindowState {
  isLocked: boolean;
  /** The logical display that the game is on. */
  display: number;
  /** The package that has the focus there. */
  frontApp?: string;
}

const LOCKED = /\b(isKeyguardShowing|mShowingLockscreen|mIsShowing)=true|KeyguardServiceDelegate\s+showing=true/;

/** A pop-up window's title names no package, and then the focused activity does. */
function frontAppIn(dump: string): string | undefined {
  const title = dump.match(/mCurrentFocus=Window\{\w+ u\d+ (.+?)\}/)?.[1];
  if (title === "NotificationShade" || title === "StatusBar") return "com.android.systemui";
  return title?.match(/^([\w.]+)\//)?.[1] ?? dump.match(/mFocusedApp=.*? u\d+ ([\w.]+)\//)?.[1];
}

/** `whole` is what `dumpsys window` prints. With no `app`, the game is taken to be on the default display. */
export function parseWindowState(whole: string, app?: string, chosenDisplay?: number): WindowState {
  // For two hours after an "app not responding", it opens with a copy of how things stood then.
  const dump = whole.slice(Math.max(0, whole.lastIndexOf("WINDOW MANAGER POLICY STATE")));
  // From Android 10, each display has a focus of its own.
  const sections = dump.split(/^(?=\s*Display: mDisplayId=|WINDOW MANAGER )/m).flatMap((section) => {
    const id = section.match(/^\s*Display: mDisplayId=(\d+)/)?.[1];
    return id ? { display: Number(id), frontApp: frontAppIn(section) } : [];
  });
  const display = chosenDisplay ?? sections.find(({ frontApp }) => app && frontApp === app)?.display ?? 0;
  const frontApp = sections.find((section) => section.display === display)?.frontApp ?? frontAppIn(dump);
  return { isLocked: LOCKED.test(dump), display, frontApp };
}

export async function readWindowState(
  shell: Shell,
  { app, display }: { app?: string; display?: number },
  signal: AbortSignal,
): Promise<WindowState> {
  return parseWindowState(String(await shell("dumpsys window", signal)), app, display);
}
