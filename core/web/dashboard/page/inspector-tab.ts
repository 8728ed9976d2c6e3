import type { Point } from "../../../base/geometry.ts";
import type { Finding, Trial } from "../inspector.ts";
import { draw } from "./overlay.ts";
import { call, element, item, on, type Picture } from "./shell.ts";

const SMALLEST_BOX = 4;

const canvas = element<HTMLCanvasElement>("frozen");
let picture: Picture | null = null;
let dragFrom: Point | undefined;

function show(
  boxes: Finding[],
  lines: string[] = boxes.map(({ box, label }) => `${label} at ${Math.round(box.x)},${Math.round(box.y)}`),
): void {
  if (picture) draw(canvas, picture, { boxes });
  element("found").replaceChildren(...lines.map((line) => item(line)));
}

export function inspect(frozen: Picture | null): void {
  picture = frozen;
  show([]);
}

async function attempt(kind: string = element("kind").value, value: string = element("value").value): Promise<void> {
  [element("kind").value, element("value").value] = [kind, value];
  const { found, why, typescript, yaml } = await call<Trial>("attempt", {
    kind,
    value,
    profile: element("profile").value,
  });
  show(found, why ? [`Not found: ${why}.`] : undefined);
  [element("typescript").textContent, element("yaml").textContent] = [typescript, yaml];
}

function pointOf(event: Event): Point {
  const { offsetX, offsetY } = event as PointerEvent;
  const within = (offset: number, shown: number, real: number): number =>
    Math.max(0, Math.min(real - 1, Math.floor((offset * real) / shown)));
  return {
    x: within(offsetX, canvas.clientWidth, canvas.width),
    y: within(offsetY, canvas.clientHeight, canvas.height),
  };
}

export async function startInspectorTab(): Promise<void> {
  on("freeze", "click", async () =>
    inspect(await call("freeze", { target: element("target").value, profile: element("profile").value })),
  );
  on("screenshot", "change", async () => {
    const [file] = element("screenshot").files ?? [];
    if (file) inspect(await call(`screenshot?name=${encodeURIComponent(file.name)}`, file));
  });
  on("words", "click", async () => show(await call(`words?profile=${encodeURIComponent(element("profile").value)}`)));
  on("attempt", "submit", () => attempt());
  on("template", "submit", async () => {
    const [x, y, width, height] = element("box").value.split(",").map(Number);
    await attempt("image", await call("template", { name: element("name").value, box: { x, y, width, height } }));
  });
  for (const id of ["typescript", "yaml"])
    on(`copy-${id}`, "click", () => navigator.clipboard.writeText(element(id).textContent ?? ""));
  canvas.addEventListener("pointerdown", (event) => {
    dragFrom = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!dragFrom) return;
    const to = pointOf(event);
    const box = {
      x: Math.min(dragFrom.x, to.x),
      y: Math.min(dragFrom.y, to.y),
      width: Math.abs(to.x - dragFrom.x),
      height: Math.abs(to.y - dragFrom.y),
    };
    element("box").value = Object.values(box).join(", ");
    show([{ box, label: "" }], []);
  });
  on("frozen", "pointerup", async (event) => {
    const [from, { x, y }] = [dragFrom, pointOf(event)];
    dragFrom = undefined;
    if (!from || !picture) return;
    if (Math.hypot(x - from.x, y - from.y) >= SMALLEST_BOX) return element("name").focus();
    const at = (y * picture.pixels.width + x) * 4;
    await attempt(
      "colour",
      `#${Array.from(picture.pixels.data.subarray(at, at + 3), (value) => value.toString(16).padStart(2, "0")).join("")}`,
    );
  });
  inspect(await call("frozen"));
}
