// Runs in Node for Windows: a real window that shows a game served from outside Wine. node game-window.js <title> <url>
import { once } from "node:events";
import { request } from "node:http";
import koffi from "koffi";

const [title, url] = process.argv.slice(2);
const [user32, gdi32] = [koffi.load("user32.dll"), koffi.load("gdi32.dll")];
const api = (library, signature) => library.func(signature.replace(" ", " __stdcall "));
api(user32, "intptr SetThreadDpiAwarenessContext(intptr)")(-4);
const CreateWindowExW = api(
  user32,
  "intptr CreateWindowExW(uint, str16, str16, uint, int, int, int, int, intptr, intptr, intptr, intptr)",
);
const [PeekMessageW, TranslateMessage, DispatchMessageW] = [
  "int PeekMessageW(void *, intptr, uint, uint, uint)",
  "int TranslateMessage(void *)",
  "intptr DispatchMessageW(void *)",
].map((one) => api(user32, one));
const [SetWindowPos, ShowWindow, GetDC] = [
  "int SetWindowPos(intptr, intptr, int, int, int, int, uint)",
  "int ShowWindow(intptr, int)",
  "intptr GetDC(intptr)",
].map((one) => api(user32, one));
const SetDIBitsToDevice = api(
  gdi32,
  "int SetDIBitsToDevice(intptr, int, int, uint, uint, int, int, uint, uint, void *, void *, uint)",
);

const [OVERLAPPED_AND_VISIBLE, MINIMISE] = [0x10cf0000, 6];
const [CHARACTER, MOVE, DOWN, UP] = [0x102, 0x200, 0x201, 0x202];
const window = CreateWindowExW(0, "#32770", title, OVERLAPPED_AND_VISIBLE, 80, 60, 720, 1200, 0, 0, 0, 0);
const [context, message] = [GetDC(window), Buffer.alloc(48)];

for (let pixels; ; await new Promise((resolve) => setTimeout(resolve, 10))) {
  const inputs = [];
  while (PeekMessageW(message, 0, 0, 0, 1)) {
    const [type, value, at] = [
      message.readUInt32LE(8),
      message.readUInt32LE(16),
      { x: message.readInt16LE(24), y: message.readInt16LE(26) },
    ];
    if (type === CHARACTER) inputs.push({ kind: "key", key: value === 13 ? "enter" : String.fromCharCode(value) });
    else if (type === MOVE && value & 1) inputs.push({ kind: "move", at });
    else if (type === DOWN || type === DOWN + 2 || type === UP) inputs.push({ kind: type === UP ? "up" : "down", at });
    else if (!TranslateMessage(message)) DispatchMessageW(message);
  }
  // Not fetch: its keep-alive socket options fail under Wine.
  const [response] = await once(request(url, { method: "POST", agent: false }).end(JSON.stringify(inputs)), "response");
  const { order } = response.headers;
  if (order === "minimise") ShowWindow(window, MINIMISE);
  else if (order === "close") process.exit();
  else if (order) SetWindowPos(window, 0, ...JSON.parse(order));
  const fresh = Buffer.concat(await response.toArray());
  if (fresh.length) pixels = fresh;
  const [width, height] = [pixels.readUInt32LE(0), pixels.readUInt32LE(4)];
  SetDIBitsToDevice(
    context,
    0,
    0,
    width,
    height,
    0,
    0,
    0,
    height,
    pixels.subarray(8),
    Int32Array.of(40, width, -height, 1 | (32 << 16), 0, 0, 0, 0, 0, 0),
    0,
  );
}
