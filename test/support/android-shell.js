// The stock commands of an Android device that shows a practice game, as far as the bot uses them.
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { render } from "tapwright/testing";
import { encodePng } from "#core/vision/image-file";

const KEYS = { 4: "back", 66: "enter", 111: "escape" };
const FRAME_MS = 1000 / 30;
export const APP = "com.easybrain.nonogram";
/** A phone on a cable, from the figures that docs/targets.md gives. */
export const PHONE_COSTS = { capture: 400, png: 1500, input: 60, query: 45 };

/** All that a test may set, or change while it runs. */
export function phoneState(quirks) {
  return {
    header: 16,
    rawFails: false,
    /** A `wm size` override. */
    inputScale: 1,
    /** In milliseconds. Without them a swipe takes no time either. */
    costs: undefined,
    bytesAMs: Number.POSITIVE_INFINITY,
    locked: false,
    hasPin: false,
    front: APP,
    /** Each `{ logical, physical }`, with the game on the last. */
    displays: [{ logical: 0, physical: "100" }],
    hasCmd: true,
    identity: crypto.randomUUID(),
    /** Commands that match this throw. */
    fails: undefined,
    /** A map from commands to what they print, as a doctor's report has them. */
    replies: undefined,
    autoRotate: false,
    captures: 0,
    ...quirks,
  };
}

function windowDump({ displays, front, locked }) {
  const sections = displays.map(({ logical }, i) => {
    const app = i === displays.length - 1 ? front : "com.android.launcher3";
    const title = locked ? "NotificationShade" : `${app}/${app}.Main`;
    return `  Display: mDisplayId=${logical} rootTasks=1\n  mCurrentFocus=Window{1a u0 ${title}}\n  mFocusedApp=ActivityRecord{2b u0 ${app}/.Main t7}\n`;
  });
  const keyguard = `    KeyguardServiceDelegate\n      showing=${locked}\n      showingAndNotOccluded=true\n`;
  return `WINDOW MANAGER POLICY STATE\n${keyguard}WINDOW MANAGER DISPLAY CONTENTS\n${sections.join("")}`;
}

function programsOf(game, phone) {
  const began = performance.now();
  const now = () => performance.now() - began;
  const cost = (what) => phone.costs && sleep(phone.costs[what]);
  const give = (input) => phone.locked || game.take(input, now());
  let isDown = false;
  function touch(kind, x, y) {
    // Android drops a move or a lift when no finger is down.
    if (kind !== "down" && !isDown) return;
    isDown = kind !== "up";
    give({ kind, at: { x: (Number(x) + 0.5) / phone.inputScale, y: (Number(y) + 0.5) / phone.inputScale } });
  }
  const option = (args, flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);

  /** The game sees the finger once a frame, and no move is sent at the end point. */
  async function swipe([x, y, toX = x, toY = y, ms = 0]) {
    touch("down", x, y);
    let share = 0;
    for (let at = FRAME_MS; at < ms; at += FRAME_MS) {
      if (phone.costs) await sleep(FRAME_MS);
      share = at / ms;
      touch("move", x + (toX - x) * share, y + (toY - y) * share);
    }
    touch("up", x + (toX - x) * share, y + (toY - y) * share);
  }

  return {
    echo: (args) => `${args.join(" ")}\n`,
    cat: () => `${phone.identity}\n`,
    getprop: () => "SERIAL\n",
    monkey() {
      phone.autoRotate = true;
    },
    am: ([verb]) => void (verb === "force-stop" && game.take({ kind: "restart" }, now())),
    cmd(args) {
      if (!phone.hasCmd) return "sh: cmd: not found\n";
      return args.at(-1) === APP ? `priority=0 isDefault=false\n${APP}/.Main\n` : "No activity found\n";
    },
    wm([verb]) {
      if (verb === "dismiss-keyguard") {
        phone.locked = phone.hasPin;
        return;
      }
      const [{ width, height }, scale] = [game.draw(now()), phone.inputScale];
      return `Physical size: ${width}x${height}\n${scale === 1 ? "" : `Override size: ${width * scale}x${height * scale}\n`}`;
    },
    async dumpsys([service, name]) {
      await cost("query");
      const viewports = phone.displays.map(
        ({ logical, physical }) =>
          `DisplayViewport{type=INTERNAL, valid=true, displayId=${logical}, uniqueId='local:${physical}'}`,
      );
      return {
        window: windowDump(phone),
        display: `  mViewports=[${viewports.join(", ")}]\n`,
        SurfaceFlinger: phone.displays
          .map(({ physical }, i) => `Display ${physical} (HWC display ${i}): port=${i}\n`)
          .join(""),
        package:
          name === APP
            ? `  Non-Data Actions:\n      android.intent.action.MAIN:\n        3c4d ${APP}/.Main filter 5e\n`
            : "",
      }[service];
    },
    async screencap(args) {
      phone.captures++;
      const isGame = (option(args, "-d") ?? phone.displays[0].physical) === phone.displays.at(-1).physical;
      const scene = game.draw(now());
      const [frame] = await Promise.all([
        render(isGame && !phone.locked ? scene : { ...scene, shapes: [] }),
        cost("capture"),
      ]);
      if (args.some((arg) => /^'?-p'?$/.test(arg))) return (await Promise.all([encodePng(frame), cost("png")]))[0];
      const header = new Uint32Array([frame.width, frame.height, phone.rawFails ? 22 : 1, 1]);
      return Buffer.concat([Buffer.from(header.buffer, 0, phone.header), frame.data]);
    },
    async input(args) {
      await cost("input");
      const [verb, ...values] = args.slice(args[0] === "-d" ? 2 : 0);
      if (Number(option(args, "-d") ?? 0) !== phone.displays.at(-1).logical) return;
      if (verb === "motionevent") touch(values[0].toLowerCase(), values[1], values[2]);
      if (verb === "keyevent" && KEYS[values[0]]) give({ kind: "key", key: KEYS[values[0]] });
      if (verb === "text") for (const key of values[0].slice(1, -1).replaceAll("%s", " ")) give({ kind: "key", key });
      if (verb === "tap" || verb === "swipe") await swipe(values.map(Number));
    },
  };
}

export function shellOf(game, phone, log) {
  const programs = programsOf(game, phone);
  return async (line) => {
    log.push(line);
    if (phone.replies?.has(line)) return Buffer.from(phone.replies.get(line));
    if (phone.fails?.test(line)) return Buffer.from("java.lang.RuntimeException: it failed\n");
    const output = [];
    for (const command of line.split(/ && |; /)) {
      const [name, ...args] = command.split(" ");
      const printed = Buffer.from((await programs[name.replaceAll("'", "")]?.(args)) ?? "");
      output.push(args.includes("gzip") ? gzipSync(printed, { level: 1 }) : printed);
    }
    const reply = Buffer.concat(output);
    await sleep(reply.length / phone.bytesAMs);
    return reply;
  };
}
