// A device served over the adb wire protocol, backed by a practice game, and a private real adb server to reach it by.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { promisify } from "node:util";
import { render } from "tapwright/testing";
import { encodePng } from "#core/vision/image-file";
import { folderWith, until } from "./machine.js";

const HEADER = 24;
const MAX_PAYLOAD = 1024 * 1024;
const KEYS = { 4: "back", 66: "enter", 111: "escape" };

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

/** The stock commands, as far as the bot uses them. `inputScale` is a `wm size` override. */
function shellOf(game, { header = 16, rawFails = false, inputScale = 1 }, log) {
  const began = performance.now();
  const now = () => performance.now() - began;
  const touch = (kind, x, y) =>
    game.take({ kind, at: { x: (Number(x) + 0.5) / inputScale, y: (Number(y) + 0.5) / inputScale } }, now());
  async function one([name, ...args]) {
    const scene = game.draw(now());
    if (name === "echo") return `${args.join(" ")}\n`;
    if (name === "wm")
      return `Physical size: ${scene.width}x${scene.height}\n${inputScale === 1 ? "" : `Override size: ${scene.width * inputScale}x${scene.height * inputScale}\n`}`;
    if (name === "screencap") {
      const frame = await render(scene);
      if (args[0] === "-p") return encodePng(frame);
      return Buffer.concat([
        Buffer.from(new Uint32Array([frame.width, frame.height, rawFails ? 22 : 1, 1]).buffer, 0, header),
        frame.data,
      ]);
    }
    if (name === "am") game.take({ kind: "restart" }, now());
    if (name === "monkey")
      return args[1].includes("missing") ? "** No activities found to run, monkey aborted.\n" : "Events injected: 1\n";
    if (name !== "input") return "";
    const [verb, ...values] = args;
    if (verb === "motionevent") touch(values[0].toLowerCase(), values[1], values[2]);
    if (verb === "keyevent" && KEYS[values[0]]) game.take({ kind: "key", key: KEYS[values[0]] }, now());
    if (verb === "text")
      for (const key of values[0].slice(1, -1).replaceAll("%s", " ")) game.take({ kind: "key", key }, now());
    if (verb === "tap" || verb === "swipe") {
      const [x, y, toX = x, toY = y] = values.map(Number);
      touch("down", x, y);
      if (verb === "swipe")
        for (const share of [0.3, 0.6, 0.9]) touch("move", x + (toX - x) * share, y + (toY - y) * share);
      touch("up", toX, toY);
    }
    return "";
  }
  return async (line) => {
    log.push(line);
    const output = [];
    for (const command of line.split(/ && |; /))
      output.push(
        Buffer.from(
          await one(
            command.split(" ").map((word, i, all) => (all[1] === "text" || i > 1 ? word : word.replaceAll("'", ""))),
          ),
        ),
      );
    return Buffer.concat(output);
  };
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

export async function connectAndroid(server, game, { authorised = true, ...quirks } = {}) {
  const commands = [];
  const shell = shellOf(game, quirks, commands);
  const sockets = new Set();
  const listener = createServer((socket) => sockets.add(socket) && speakAdb(socket, shell, authorised)).listen(
    0,
    "127.0.0.1",
  );
  await once(listener, "listening");
  const serial = `127.0.0.1:${listener.address().port}`;
  const state = authorised ? "device" : "unauthorized";
  const plug = async () => {
    await server.adb("connect", serial).catch(() => undefined);
    await until(`${serial} to be ${state}`, async () =>
      String(await server.adb("devices")).includes(`${serial}\t${state}`),
    );
  };
  const unplug = () => server.adb("disconnect", serial).catch(() => undefined);
  await plug();
  return {
    serial,
    commands,
    plug,
    unplug,
    async close() {
      await unplug();
      for (const socket of sockets) socket.destroy();
      listener.close();
    },
  };
}
