// Types a character on Windows whatever the layout and Caps Lock are.
import koffi from "koffi";

const [INPUT_KEYBOARD, KEY_UP, UNICODE] = [1, 0x2, 0x4];
const [VK_SHIFT, VK_CAPITAL] = [0x10, 0x14];
const [TO_SCAN_CODE, TO_CHARACTER] = [0, 2];

const user32 = koffi.load("user32.dll");
const SendInput = user32.func("uint __stdcall SendInput(uint, void *, int)");
const GetForegroundWindow = user32.func("intptr __stdcall GetForegroundWindow()");
const GetWindowThreadProcessId = user32.func("uint __stdcall GetWindowThreadProcessId(intptr, void *)");
const GetKeyboardLayout = user32.func("intptr __stdcall GetKeyboardLayout(uint)");
const GetKeyState = user32.func("int16 __stdcall GetKeyState(int)");
const VkKeyScanExW = user32.func("int16 __stdcall VkKeyScanExW(uint16, intptr)");
const MapVirtualKeyExW = user32.func("uint __stdcall MapVirtualKeyExW(uint, uint, intptr)");

function send(key: number, scan: number, flags: number): void {
  // An INPUT of type keyboard, as 64-bit Windows lays it out.
  const input = Int32Array.of(INPUT_KEYBOARD, 0, key | (scan << 16), flags, 0, 0, 0, 0, 0, 0);
  SendInput(1, input, input.byteLength);
}

/** By a real key where one gives it plainly, since a game that polls sees no other kind. Else as Unicode. */
export function setCharacter(character: string, isDown: boolean): void {
  const layout = GetKeyboardLayout(GetWindowThreadProcessId(GetForegroundWindow(), null));
  const found = character.length === 1 ? VkKeyScanExW(character.charCodeAt(0), layout) : -1;
  const [key, modifiers] = [found & 0xff, found >> 8];
  const isDeadKey = MapVirtualKeyExW(key, TO_CHARACTER, layout) >>> 31 === 1;
  const direction = isDown ? 0 : KEY_UP;
  if (found < 0 || modifiers > 1 || isDeadKey || GetKeyState(VK_CAPITAL) & 1) {
    for (let i = 0; i < character.length; i++) send(0, character.charCodeAt(i), UNICODE | direction);
    return;
  }
  const keys = modifiers ? [VK_SHIFT, key] : [key];
  for (const one of isDown ? keys : keys.toReversed())
    send(one, MapVirtualKeyExW(one, TO_SCAN_CODE, layout), direction);
}
