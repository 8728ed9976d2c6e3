// A window device in a process of its own, which has its own display or is Node for Windows, driven over HTTP.
import { until } from "./machine.js";

export async function remoteDevice(port) {
  const url = `http://127.0.0.1:${port}`;
  const call = async (name, body) => {
    const response = await fetch(`${url}/${name}`, { method: "POST", body: JSON.stringify(body ?? {}) });
    if (response.ok) return response;
    const { error } = await response.json();
    throw Object.assign(new Error(error.message), { code: error.code });
  };
  await until("the device's process", () => call("events"));
  return {
    async capture() {
      const bytes = Buffer.from(await (await call("capture")).arrayBuffer());
      return { width: bytes.readUInt32LE(0), height: bytes.readUInt32LE(4), data: bytes.subarray(8) };
    },
    async perform(gestures, { width, height }, signal) {
      const cancel = () => call("cancel");
      signal.addEventListener("abort", cancel);
      await call("perform", { gestures, size: { width, height } }).finally(() =>
        signal.removeEventListener("abort", cancel),
      );
    },
    events: async () => (await call("events")).json(),
    close: () => call("close").catch(() => undefined),
  };
}
