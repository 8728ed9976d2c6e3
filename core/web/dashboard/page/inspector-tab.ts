import type { Point, Rect } from "../../../base/geometry.ts";
import type { Finding, Subject, Trial } from "../inspector.ts";
import { draw } from "./overlay.ts";
import { call, element, item, on, onFile, type Picture, pointOn } from "./shell.ts";

const SMALLEST_BOX = 4;
const COPIED_MS = 2000;
const LANGUAGES = { typescript: "TypeScript", yaml: "YAML" };

const canvas = element<HTMLCanvasElement>("frozen");
let picture: Picture | null = null;
/** A question that is asked while a picture is on its way is about that picture. */
let arrival: Promise<unknown> = Promise.resolve();
let dragFrom: Point | undefined;

const subject = (): Subject => ({ profile: element("profile").value, frame: picture?.id ?? 0 });

function show(
  boxes: Finding[],
  lines: string[] = boxes.map(({ box, label }) => `${label} at ${Math.round(box.x)},${Math.round(box.y)}`),
): void {
  if (picture) draw(canvas, picture, { boxes });
  element("found").replaceChildren(...lines.map((line) => item(line)));
}

function showCode(trial?: Trial): void {
  for (const id of ["typescript", "yaml"] as const) {
    element(id).textContent = trial?.[id] ?? "";
    element(`copy-${id}`).disabled = !trial;
  }
}

export function inspect(frozen: Picture | null): void {
  picture = frozen;
  show([]);
  showCode();
}

function receive(coming: Promise<Picture>): Promise<void> {
  const shown = coming.then(inspect);
  arrival = shown.catch(() => undefined);
  return shown;
}

/** Gives nothing if another picture has come meanwhile, since the answer is not about that one. */
async function ask<T>(route: string, body?: object): Promise<T | undefined> {
  const asked = picture;
  inspect(asked);
  element("looking").hidden = false;
  try {
    const answer = await call<T>(route, body);
    return picture === asked ? answer : undefined;
  } finally {
    element("looking").hidden = true;
  }
}

async function showWords(): Promise<void> {
  await arrival;
  const { profile = "", frame } = subject();
  const words = await ask<Finding[]>(`words?profile=${encodeURIComponent(profile)}&frame=${frame}`);
  if (words) show(words, words.length ? undefined : ["No words were found."]);
}

async function attempt(kind: string = element("kind").value, value: string = element("value").value): Promise<void> {
  element("kind").value = kind;
  element("value").value = value;
  await arrival;
  const trial = await ask<Trial>("attempt", { kind, value, ...subject() });
  if (!trial) return;
  show(trial.found, trial.why ? [`Not found: ${trial.why}.`] : undefined);
  showCode(trial.why ? undefined : trial);
}

function typedBox(): Rect | undefined {
  const [x, y, width, height] = element("box").value.split(",").map(Number);
  return element("box").validity.valid ? { x, y, width, height } : undefined;
}

function showBox(): void {
  const box = typedBox();
  show(box ? [{ box, label: "" }] : [], []);
}

function colourAt({ pixels }: Picture, { x, y }: Point): string {
  const at = (y * pixels.width + x) * 4;
  return `#${Array.from(pixels.data.subarray(at, at + 3), (value) => value.toString(16).padStart(2, "0")).join("")}`;
}

function watchPointer(): void {
  canvas.addEventListener("pointerdown", (event) => {
    dragFrom = pointOn(canvas, event);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!dragFrom) return;
    const to = pointOn(canvas, event);
    const corner = [Math.min(dragFrom.x, to.x), Math.min(dragFrom.y, to.y)];
    element("box").value = [...corner, Math.abs(to.x - dragFrom.x), Math.abs(to.y - dragFrom.y)].join(", ");
    showBox();
  });
  on("frozen", "pointerup", async (event) => {
    const [from, to] = [dragFrom, pointOn(canvas, event as PointerEvent)];
    dragFrom = undefined;
    if (!from || !picture) return;
    if (Math.hypot(to.x - from.x, to.y - from.y) >= SMALLEST_BOX) element("name").focus();
    else await attempt("colour", colourAt(picture, to));
  });
}

export async function startInspectorTab(): Promise<void> {
  on("freeze", "click", () =>
    receive(call("freeze", { target: element("target").value, profile: element("profile").value })),
  );
  onFile("screenshot", (file) => receive(call(`screenshot?name=${encodeURIComponent(file.name)}`, file)));
  on("words", "click", showWords);
  on("attempt", "submit", async () => {
    await attempt();
    element("found").scrollIntoView({ block: "nearest" });
  });
  on("box", "input", showBox);
  on("template", "submit", async () => {
    showCode();
    showBox();
    await attempt("image", await call("template", { name: element("name").value, box: typedBox(), ...subject() }));
  });
  for (const [id, language] of Object.entries(LANGUAGES))
    on(`copy-${id}`, "click", async () => {
      await navigator.clipboard.writeText(element(id).textContent ?? "");
      element(`copy-${id}`).textContent = "Copied";
      setTimeout(() => Object.assign(element(`copy-${id}`), { textContent: `Copy ${language}` }), COPIED_MS);
    });
  watchPointer();
  const frozen = await call<Picture | null>("frozen");
  inspect(picture ?? frozen);
}
