import type { Point } from "../../../base/geometry.ts";
import type { UserInput } from "../../../recorder/recorder.ts";
import type { Recording } from "../record-routes.ts";
import { draw } from "./overlay.ts";
import { button, call, element, isOnShow, keepOn, on, type Picture, pointOn, shown } from "./shell.ts";

const FRAME_EVERY_MS = 150;
/** On the page. A shorter drag is a click. */
const SHORTEST_DRAG = 8;
const PIXELS_A_NOTCH = 100;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

const canvas = element<HTMLCanvasElement>("game");
let picture: Picture | undefined;
/** Gestures reach the game in the order that they were made. */
let queue: Promise<unknown> = Promise.resolve();
let pending = 0;

function say(words: string): void {
  element("recording").textContent = words;
}

function stepRow(text: string, index: number): HTMLElement {
  const edit = async (edited?: string): Promise<void> => showSteps(await call("record/edit", { index, text: edited }));
  const editor = Object.assign(document.createElement("textarea"), {
    value: text,
    spellcheck: false,
    ariaLabel: `Step ${index + 1}`,
  });
  editor.onchange = shown(() => enqueue(() => edit(editor.value)));
  const test = async (): Promise<void> => {
    await enqueue(() => call("record/test", { index }));
    say(`Step ${index + 1} worked.`);
  };
  const row = Object.assign(document.createElement("div"), { className: "row" });
  row.append(
    editor,
    button("Test", test),
    button("Delete", () => enqueue(() => edit())),
  );
  const item = document.createElement("li");
  item.append(row);
  return item;
}

/** A row that has not changed is left alone, so that a click on it is not lost. */
function showSteps({ steps, target }: Recording): void {
  const list = element("recorded-steps");
  while (list.children.length > steps.length) list.lastChild?.remove();
  for (const [index, text] of steps.entries()) {
    const editor = list.children[index]?.querySelector("textarea");
    if (editor) editor.value = text;
    else list.append(stepRow(text, index));
  }
  say(`Recording on ${target}.`);
}

async function enqueue(work: () => Promise<unknown>): Promise<void> {
  pending++;
  say("Working…");
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  try {
    await result;
  } finally {
    say(--pending ? "Working…" : "Ready.");
  }
}

const send = shown((doing: UserInput) => {
  const frame = picture?.id ?? 0;
  return enqueue(async () => showSteps(await call("record/do", { doing, frame })));
});

function inputOf({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): UserInput {
  const held = Object.entries({ control: ctrlKey, alt: altKey, meta: metaKey }).flatMap(([name, isDown]) =>
    isDown ? name : [],
  );
  if (key.length === 1 && !held.length) return { kind: "type", text: key };
  const name = { Escape: "back", " ": "space" }[key] ?? key.replace("Arrow", "").toLowerCase();
  return { kind: "key", key: [...held, name].join("+") };
}

function watchGestures(): void {
  let down: { at: Point; clientX: number; clientY: number } | undefined;
  let wheeled = 0;
  canvas.addEventListener("pointerdown", (event) => {
    down = { at: pointOn(canvas, event), clientX: event.clientX, clientY: event.clientY };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!down) return;
    const isDrag = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= SHORTEST_DRAG;
    void send(isDrag ? { kind: "drag", from: down.at, to: pointOn(canvas, event) } : { kind: "tap", at: down.at });
    down = undefined;
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      wheeled += event.deltaY / PIXELS_A_NOTCH;
      const steps = Math.trunc(wheeled);
      wheeled -= steps;
      if (steps) void send({ kind: "scroll", at: pointOn(canvas, event), steps });
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    // Tab still leaves the picture.
    if (event.key === "Tab" || MODIFIERS.includes(event.key)) return;
    event.preventDefault();
    void send(inputOf(event));
  });
}

async function showFrame(): Promise<void> {
  if (!isOnShow("record")) return;
  const fresh = await call<Picture | null>(`record/frame?unless=${picture?.id ?? 0}`);
  picture = fresh ?? picture;
  if (fresh) draw(canvas, fresh, {});
}

export async function startRecordTab(): Promise<void> {
  const recording = await call<Recording | null>("record");
  if (!recording) return;
  element("no-recorder").hidden = true;
  for (const part of document.querySelectorAll<HTMLElement>("[data-recorder]")) part.hidden = false;
  showSteps(recording);
  watchGestures();
  for (const as of ["profile", "typescript"])
    on(`save-${as}`, "click", async () => {
      await queue;
      const file = await call<string>("record/save", { name: element("bot-name").value, as });
      say(`Saved. Stop the recorder with Ctrl+C, and play it with: npx tapwright run ${file}`);
    });
  void keepOn(FRAME_EVERY_MS, showFrame);
}
