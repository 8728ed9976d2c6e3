// The picture of the game in the Record tab, and the gestures that are made on it.
import type { Point } from "../../../base/geometry.ts";
import type { UserInput } from "../../../recorder/demonstration.ts";
import type { Things } from "../record-routes.ts";
import { draw } from "./overlay.ts";
import { call, element, isOnShow, keepOn, on, type Picture, pointOn } from "./shell.ts";

type Send = (doing: UserInput, frame: number) => Promise<void>;

const FRAME_EVERY_MS = 150;
/** On the page. A shorter drag is a click. */
const SHORTEST_DRAG = 8;
const [LONG_PRESS_MS, DOUBLE_CLICK_MS] = [550, 450];
const PIXELS_A_NOTCH = 100;
const KEY_NAMES: Record<string, string> = { Escape: "back", " ": "space" };
const GAME_KEYS = /^(Escape|Enter|Backspace|Delete|Home|End|Page\w+|Arrow\w+)$/;

const canvas = element<HTMLCanvasElement>("game");
const chooser = element<HTMLSelectElement>("things");
let picture: Picture | undefined;
let listed: Things = { frame: 0, things: [] };

function show(): void {
  const chosen = listed.things[chooser.selectedIndex];
  if (picture) draw(canvas, picture, { boxes: chosen ? [{ box: chosen.box, label: "" }] : [] });
}

/** Undefined for a key that is the browser's own, such as Tab, F5 and Ctrl+Z. */
function inputOf({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): UserInput | undefined {
  // Ctrl with Alt is how some keyboards type @.
  if (metaKey || ctrlKey !== altKey) return undefined;
  if ([...key].length === 1) return { kind: "type", text: key };
  return GAME_KEYS.test(key)
    ? { kind: "key", key: KEY_NAMES[key] ?? key.replace("Arrow", "").toLowerCase() }
    : undefined;
}

function watchPointer(send: (doing: UserInput) => void): void {
  let down: { at: Point; event: PointerEvent } | undefined;
  let lastUp: PointerEvent | undefined;
  const isNear = (a: PointerEvent, b: PointerEvent): boolean =>
    Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < SHORTEST_DRAG;
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    const isSecondClick = lastUp && isNear(event, lastUp) && event.timeStamp - lastUp.timeStamp < DOUBLE_CLICK_MS;
    down = isSecondClick ? undefined : { at: pointOn(canvas, event), event };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!down) return;
    const { at, event: first } = down;
    [down, lastUp] = [undefined, event];
    if (!isNear(event, first)) send({ kind: "drag", from: at, to: pointOn(canvas, event) });
    else if (first.button === 2) send({ kind: "rightClick", at });
    else send({ kind: event.timeStamp - first.timeStamp >= LONG_PRESS_MS ? "longPress" : "tap", at });
  });
  let wheeled = 0;
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    wheeled += event.deltaY / PIXELS_A_NOTCH;
    const steps = Math.trunc(wheeled);
    wheeled -= steps;
    if (steps) send({ kind: "scroll", at: pointOn(canvas, event), steps });
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

function showThings(things: Things): void {
  listed = things;
  chooser.replaceChildren(...things.things.map(({ label }) => new Option(label)));
  element("chosen-thing").hidden = !things.things.length;
  show();
}

function watchChooser(send: Send): void {
  on("list-things", "click", async () => {
    showThings(await call("record/things"));
    chooser.focus();
  });
  chooser.addEventListener("change", show);
  const make = async (kind: "tap" | "longPress" | "rightClick"): Promise<void> => {
    const [{ frame, things }, index] = [listed, chooser.selectedIndex];
    if (index < 0) return;
    const { x, y, width, height } = things[index].box;
    // The gesture outdates the list.
    showThings({ frame: 0, things: [] });
    element("list-things").focus();
    await send({ kind, at: { x: x + width / 2, y: y + height / 2 } }, frame);
  };
  for (const kind of ["tap", "longPress", "rightClick"] as const) on(`thing-${kind}`, "click", () => make(kind));
  chooser.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    void make("tap");
  });
}

export function startGamePicture(send: Send): void {
  const sendNow = (doing: UserInput): void => void send(doing, picture?.id ?? 0);
  watchPointer(sendNow);
  watchChooser(send);
  canvas.addEventListener("keydown", (event) => {
    const input = inputOf(event);
    if (!input) return;
    event.preventDefault();
    sendNow(input);
  });
  void keepOn(FRAME_EVERY_MS, async () => {
    const fresh = isOnShow("record") && (await call<Picture | null>(`record/frame?unless=${picture?.id ?? 0}`));
    if (!fresh) return;
    picture = fresh;
    show();
  });
}
