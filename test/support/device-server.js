// The other end of remote-device.js: node device-server.js <window title> <port>
import { openWindow } from "#core/device/desktop/open";
import { readBody } from "#core/web/messages";
import { listen } from "#core/web/server";

const events = [];
let cancel = new AbortController();
const context = { emit: (event) => events.push(event), signal: cancel.signal, lock: async () => () => {} };
const device = await openWindow(process.argv[2], context);

await listen(async (request, response) => {
  const pathname = request.path;
  const { gestures, size } = JSON.parse(await readBody(request, 1e6));
  if (pathname === "/capture") {
    const { width, height, data } = await device.capture(cancel.signal);
    return response.send(Buffer.concat([Buffer.from(new Uint32Array([width, height]).buffer), data]));
  }
  if (pathname === "/perform") await device.perform(gestures, size, cancel.signal);
  if (pathname === "/cancel") {
    cancel.abort(new Error("cancelled"));
    cancel = new AbortController();
  }
  if (pathname === "/close") await device.close().then(() => process.exit());
  response.json(events);
}, Number(process.argv[3]));
