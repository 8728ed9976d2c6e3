import { spawnSync } from "node:child_process";
import { release } from "node:os";
import koffi from "koffi";
import type { Quartz, QuartzWindow } from "./macos.ts";
import { grabWithScreencapture } from "./screencapture.ts";

const DARWIN_OF_MACOS_15 = 24;
/** errAEEventNotPermitted. */
const NOT_PERMITTED = "-1743";
const ON_SCREEN_ONLY = 1;
const EXCLUDE_DESKTOP = 16;

const framework = (name: string): ReturnType<typeof koffi.load> =>
  koffi.load(`/System/Library/Frameworks/${name}.framework/${name}`);
const graphics = framework("CoreGraphics");
const core = framework("CoreFoundation");
const objc = koffi.load("/usr/lib/libobjc.A.dylib");
framework("Foundation");
koffi.struct("CGRect", { x: "double", y: "double", width: "double", height: "double" });
const CGWindowListCopyWindowInfo = graphics.func("void *CGWindowListCopyWindowInfo(uint32, uint32)");
const CGMainDisplayID = graphics.func("uint32 CGMainDisplayID()");
const CGDisplayBounds = graphics.func("CGRect CGDisplayBounds(uint32)");
const CFDataGetLength = core.func("long CFDataGetLength(void *)");
const CFDataGetBytePtr = core.func("void *CFDataGetBytePtr(void *)");
const CFRelease = core.func("void CFRelease(void *)");
const pushPool = objc.func("void *objc_autoreleasePoolPush()");
const popPool = objc.func("void objc_autoreleasePoolPop(void *)");
const send = objc.func("void *objc_msgSend(void *, void *, void *, ulong, void *)");
const serialiser = objc.func("void *objc_getClass(const char *)")("NSJSONSerialization");
const toJson = objc.func("void *sel_registerName(const char *)")("dataWithJSONObject:options:error:");

const ACTIVATE = `on run {pid}
  tell application "System Events" to tell (first process whose unix id is (pid as integer))
    set frontmost to true
    set value of attribute "AXMinimized" of every window to false
  end tell
end run`;

function windows(which: "on-screen" | "all"): QuartzWindow[] {
  const list = CGWindowListCopyWindowInfo(EXCLUDE_DESKTOP | (which === "all" ? 0 : ON_SCREEN_ONLY), 0);
  if (!list) return [];
  const pool = pushPool();
  try {
    // A CFArray is also an NSArray, so Foundation can turn the whole list into JSON in one call.
    const json = send(serialiser, toJson, list, 0, null);
    return JSON.parse(
      Buffer.from(koffi.decode(CFDataGetBytePtr(json), "uint8", Number(CFDataGetLength(json)))).toString(),
    );
  } finally {
    popPool(pool);
    CFRelease(list);
  }
}

export const quartz: Quartz = {
  windows,
  mainDisplay: () => CGDisplayBounds(CGMainDisplayID()),
  canRecordScreen: graphics.func("bool CGPreflightScreenCaptureAccess()"),
  isTrustedForAccessibility: framework("ApplicationServices").func("bool AXIsProcessTrusted()"),
  activate(pid) {
    const { stderr } = spawnSync("osascript", ["-e", ACTIVATE, String(pid)], { timeout: 3000 });
    return !String(stderr).includes(NOT_PERMITTED);
  },
  grab: Number.parseInt(release(), 10) >= DARWIN_OF_MACOS_15 ? grabWithScreencapture : undefined,
};
