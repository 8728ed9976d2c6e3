import koffi from "koffi";
import { BotError } from "../../base/errors.ts";
import type { Frame } from "../../base/frame.ts";
import type { Point, Rect } from "../../base/geometry.ts";
import { setCharacter } from "./win32-keyboard.ts";
import { isElevated } from "./win32-rights.ts";
import { frameFromBgra, inSixteenBits, type WindowInfo, type WindowSystem } from "./window-system.ts";

const PER_MONITOR_AWARE_V2 = -4;
const SW_RESTORE = 9;
const GW_HWNDNEXT = 2;
const GA_ROOTOWNER = 3;
/** MOUSEEVENTF_MOVE, _ABSOLUTE and _VIRTUALDESK. */
const MOUSEEVENTF_MOVE_ON_VIRTUAL_DESK = 0x0001 | 0x8000 | 0x4000;
const SM_SWAPBUTTON = 23;
const SRCCOPY = 0x00cc0020;
const DWMWA_CLOAKED = 14;
const [TOPMOST, NOT_TOPMOST, KEEP_PLACE_AND_SIZE] = [-1, -2, 0x0003];
const [SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN, SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN] = [76, 77, 78, 79];

const user32 = koffi.load("user32.dll");
const gdi32 = koffi.load("gdi32.dll");
koffi.struct("POINT", { x: "int32", y: "int32" });
const SetThreadDpiAwarenessContext = user32.func("intptr __stdcall SetThreadDpiAwarenessContext(intptr)");
const GetTopWindow = user32.func("intptr __stdcall GetTopWindow(intptr)");
const GetWindow = user32.func("intptr __stdcall GetWindow(intptr, uint)");
const GetAncestor = user32.func("intptr __stdcall GetAncestor(intptr, uint)");
const GetWindowTextW = user32.func("int __stdcall GetWindowTextW(intptr, void *, int)");
const IsWindow = user32.func("int __stdcall IsWindow(intptr)");
const IsWindowVisible = user32.func("int __stdcall IsWindowVisible(intptr)");
const IsIconic = user32.func("int __stdcall IsIconic(intptr)");
const ShowWindow = user32.func("int __stdcall ShowWindow(intptr, int)");
const SetWindowPos = user32.func("int __stdcall SetWindowPos(intptr, intptr, int, int, int, int, uint)");
const SetForegroundWindow = user32.func("int __stdcall SetForegroundWindow(intptr)");
const GetForegroundWindow = user32.func("intptr __stdcall GetForegroundWindow()");
const GetClientRect = user32.func("int __stdcall GetClientRect(intptr, void *)");
const ClientToScreen = user32.func("int __stdcall ClientToScreen(intptr, void *)");
const WindowFromPoint = user32.func("intptr __stdcall WindowFromPoint(POINT)");
const GetSystemMetrics = user32.func("int __stdcall GetSystemMetrics(int)");
const SendInput = user32.func("uint __stdcall SendInput(uint, void *, int)");
const GetDC = user32.func("intptr __stdcall GetDC(intptr)");
const ReleaseDC = user32.func("int __stdcall ReleaseDC(intptr, intptr)");
const CreateCompatibleDC = gdi32.func("intptr __stdcall CreateCompatibleDC(intptr)");
const CreateCompatibleBitmap = gdi32.func("intptr __stdcall CreateCompatibleBitmap(intptr, int, int)");
const SelectObject = gdi32.func("intptr __stdcall SelectObject(intptr, intptr)");
const BitBlt = gdi32.func("int __stdcall BitBlt(intptr, int, int, int, int, intptr, int, int, uint)");
const GetDIBits = gdi32.func("int __stdcall GetDIBits(intptr, intptr, uint, uint, void *, void *, uint)");
const DeleteObject = gdi32.func("int __stdcall DeleteObject(intptr)");
const DeleteDC = gdi32.func("int __stdcall DeleteDC(intptr)");
const DwmGetWindowAttribute = koffi
  .load("dwmapi.dll")
  .func("int __stdcall DwmGetWindowAttribute(intptr, uint, void *, uint)");

function titleOf(window: number): string {
  const text = Buffer.alloc(1024);
  return text.toString("utf16le", 0, 2 * GetWindowTextW(window, text, text.length / 2));
}

/** Suspended store apps and windows on other desktops claim to be visible. */
function isCloaked(window: number): boolean {
  const cloaked = new Int32Array(1);
  return DwmGetWindowAttribute(window, DWMWA_CLOAKED, cloaked, 4) === 0 && cloaked[0] !== 0;
}

/** From the desktop, which spans every monitor and holds what the graphics card drew. */
function grab({ x, y, width, height }: Rect): Frame {
  const desktop = GetDC(0);
  const memory = CreateCompatibleDC(desktop);
  const bitmap = CreateCompatibleBitmap(desktop, width, height);
  try {
    const before = SelectObject(memory, bitmap);
    const copied = BitBlt(memory, 0, 0, width, height, desktop, x, y, SRCCOPY);
    SelectObject(memory, before);
    // A BITMAPINFOHEADER: top row first, one plane of 32 bits.
    const header = new Int32Array([40, width, -height, 1 | (32 << 16), 0, 0, 0, 0, 0, 0, 0]);
    const pixels = new Uint8Array(width * height * 4);
    if (!copied || !GetDIBits(memory, bitmap, 0, height, pixels, header, 0)) {
      throw new BotError(
        "capture-failed",
        "Windows refused a screen capture. Unlock the screen and keep the session connected, or use --target adb.",
      );
    }
    return frameFromBgra(pixels, width, height);
  } finally {
    DeleteObject(bitmap);
    DeleteDC(memory);
    ReleaseDC(0, desktop);
  }
}

function screenArea(): Rect {
  return {
    x: GetSystemMetrics(SM_XVIRTUALSCREEN),
    y: GetSystemMetrics(SM_YVIRTUALSCREEN),
    width: GetSystemMetrics(SM_CXVIRTUALSCREEN),
    height: GetSystemMetrics(SM_CYVIRTUALSCREEN),
  };
}

/** As real input, since a game that reads raw input, as Unity's do, sees no move made with SetCursorPos. */
function movePointer(to: Point): void {
  const { x, y } = inSixteenBits(to, screenArea());
  // An INPUT of type mouse, as 64-bit Windows lays it out.
  const input = Int32Array.of(0, 0, x, y, 0, MOUSEEVENTF_MOVE_ON_VIRTUAL_DESK, 0, 0, 0, 0);
  SendInput(1, input, input.byteLength);
}

/** Everything is in physical pixels, whatever each monitor's scaling, and may be negative. */
export function openWin32(): WindowSystem {
  // Set for the thread, since the process's awareness can be set only once and Node's manifest may have.
  SetThreadDpiAwarenessContext(PER_MONITOR_AWARE_V2);
  const ownerOf = (window: number): number => Number(GetAncestor(window, GA_ROOTOWNER));
  return {
    list() {
      const windows: WindowInfo[] = [];
      for (
        let id = Number(GetTopWindow(0)), left = 10_000;
        id && left > 0;
        id = Number(GetWindow(id, GW_HWNDNEXT)), left--
      ) {
        if (IsWindowVisible(id) && !isCloaked(id) && titleOf(id)) windows.push({ id, title: titleOf(id) });
      }
      return windows;
    },
    clientArea(id) {
      if (!IsWindow(id)) return "closed";
      if (IsIconic(id)) return "minimised";
      const [rect, origin] = [new Int32Array(4), new Int32Array(2)];
      GetClientRect(id, rect);
      ClientToScreen(id, origin);
      return { x: origin[0], y: origin[1], width: rect[2], height: rect[3] };
    },
    bringToFront(id) {
      if (IsIconic(id)) ShowWindow(id, SW_RESTORE);
      if (SetForegroundWindow(id)) return undefined;
      // A background process may be denied the foreground, but can still raise a window.
      for (const layer of [TOPMOST, NOT_TOPMOST]) SetWindowPos(id, layer, 0, 0, 0, 0, KEEP_PLACE_AND_SIZE);
      return undefined;
    },
    isElevated,
    hasFocus: (id) => ownerOf(GetForegroundWindow()) === ownerOf(id),
    coverOf(id, points) {
      // Emulators float their own overlays above the game; those belong to it.
      const other = points.map((point) => ownerOf(WindowFromPoint(point))).find((window) => window !== ownerOf(id));
      return other === undefined ? undefined : titleOf(other) || "an untitled window";
    },
    screenArea,
    grab,
    movePointer,
    setCharacter,
    areButtonsSwapped: () => GetSystemMetrics(SM_SWAPBUTTON) !== 0,
    close() {},
  };
}
