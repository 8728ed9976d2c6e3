// A device served over the adb wire protocol, backed by a practice game, and a private real adb server to reach it by.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { promisify } from "node:util";
import { phoneState, shellOf } from "./android-shell.js";
import { folderWith, until } from "./machine.js";

const HEADER = 24;
const MAX_PAYLOAD = 1024 * 1024;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function startAdbServer() {
  const port = await freePort();
  // It must see only the devices that we connect: no USB, no discovery, no emulator ports.
  const quiet = {
    ADB_USB: "0",
    ADB_EMU: "0",
    ADB_MDNS: "0",
    ADB_LOCAL_TRANSPORT_MAX_PORT: "5554",
    HOME: folderWith()(),
  };
  const env = { ANDROID_ADB_SERVER_PORT: String(port) };
  const options = { env: { ...process.env, ...env, ...quiet } };
  const server = spawn("adb", ["-P", String(port), "nodaemon", "server"], { ...options, stdio: "ignore" });
  const { connect } = await import("node:net");
  await until("the adb server", async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    return socket.destroy();
  });
  const adb = async (...args) =>
    (await promisify(execFile)("adb", args, { ...options, encoding: "buffer", maxBuffer: 1e8 })).stdout;
  return { port, env, adb, close: async () => server.kill() && (await once(server, "exit")) };
}

function speakAdb(socket, shell, isAuthorised) {
  const send = (command, a, b, payload = Buffer.alloc(0)) => {
    const code = Buffer.from(command).readUInt32LE();
    socket.write(Buffer.concat([Buffer.from(new Uint32Array([code, a, b, payload.length, 0, ~code]).buffer), payload]));
  };
  const unsent = new Map();
  const sendMore = (stream) => {
    const rest = unsent.get(stream);
    if (rest?.length) send("WRTE", stream, stream, rest.subarray(0, MAX_PAYLOAD));
    else if (rest) send("CLSE", stream, stream);
    if (rest?.length) unsent.set(stream, rest.subarray(MAX_PAYLOAD));
    else unsent.delete(stream);
  };
  let pending = Buffer.alloc(0);
  socket.setNoDelay().on("error", () => socket.destroy());
  socket.on("data", (data) => {
    pending = Buffer.concat([pending, data]);
    while (pending.length >= HEADER && pending.length >= HEADER + pending.readUInt32LE(12)) {
      const [command, first, end] = [
        pending.toString("latin1", 0, 4),
        pending.readUInt32LE(4),
        HEADER + pending.readUInt32LE(12),
      ];
      const payload = pending.toString("utf8", HEADER, end).replace(/\0$/, "");
      pending = pending.subarray(end);
      if (command === "CNXN" && isAuthorised)
        send("CNXN", 0x01000001, MAX_PAYLOAD, Buffer.from("device::ro.product.model=Practice;features="));
      // Each signature is answered with a new challenge, until adb offers its key for a person to accept.
      else if (command === "CNXN" || (command === "AUTH" && first === 2)) send("AUTH", 1, 0, Buffer.alloc(20, 7));
      else if (command === "OKAY") sendMore(first);
      else if (command === "CLSE") unsent.delete(first);
      else if (command === "OPEN") {
        send("OKAY", first, first);
        shell(payload.replace(/^\w+:/, "")).then((output) => unsent.set(first, output) && sendMore(first));
      }
    }
  });
}

/** A device that listens as an emulator does, and that adb does not know of yet. */
export async function startAndroid(game, { authorised = true, port = 0, ...quirks } = {}) {
  const [phone, commands, sockets] = [phoneState(quirks), [], new Set()];
  const shell = shellOf(game, phone, commands);
  const listener = createServer((socket) => sockets.add(socket) && speakAdb(socket, shell, authorised));
  await once(listener.listen(port, "127.0.0.1"), "listening");
  return {
    port: listener.address().port,
    serial: `127.0.0.1:${listener.address().port}`,
    phone,
    commands,
    async stop() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => listener.close(resolve));
    },
  };
}

export async function connectAndroid(server, game, quirks = {}) {
  const android = await startAndroid(game, quirks);
  const { serial } = android;
  const state = quirks.authorised === false ? "unauthorized" : "device";
  const plug = async () => {
    await server.adb("connect", serial).catch(() => undefined);
    await until(`${serial} to be ${state}`, async () =>
      String(await server.adb("devices")).includes(`${serial}\t${state}`),
    );
  };
  const unplug = () => server.adb("disconnect", serial).catch(() => undefined);
  await plug();
  return { ...android, plug, unplug, close: () => unplug().then(android.stop) };
}
