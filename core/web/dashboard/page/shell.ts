// What the dashboard's tabs share. Text only ever reaches the page through textContent.

export interface Picture {
  pixels: ImageData;
  id: number;
}

const token: string = new URLSearchParams(location.search).get("token") ?? "";

export function element<T extends HTMLElement = HTMLInputElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function isOnShow(tab: string): boolean {
  return !document.hidden && document.querySelector(`[data-tab="${tab}"]:not([hidden])`) !== null;
}

export function tagged(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function item(text: string, className = ""): HTMLElement {
  return tagged("li", className, text);
}

export class ServerGone extends Error {
  constructor() {
    super('The dashboard has stopped. Start it again with "bot ui".');
  }
}

/** A POST if there is a body. With `keepalive`, it outlives the page. */
export async function call<T>(route: string, body?: object, keepalive = false): Promise<T> {
  const request = {
    keepalive,
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}` },
    body: body instanceof File ? body : body && JSON.stringify(body),
  };
  const response = await fetch(`/api/${route}`, request).catch(() => {
    throw new ServerGone();
  });
  if (!response.ok) throw new Error((await response.json()).error.message);
  if (response.headers.get("content-type") === "application/json") return response.json();
  const bytes = await response.arrayBuffer();
  const [width, height, id] = new Uint32Array(bytes, 0, 3);
  return { pixels: new ImageData(new Uint8ClampedArray(bytes, 12), width, height), id } as T;
}

/** A message's advice is for a terminal. Each of these says it in the page's terms. */
const ADVICE: [RegExp, string][] = [
  [/(?:run )?with --target (?:"(.*?)"|(\S+))/g, "choose the target $1$2"],
  [/(?:run )?with --target; "bot targets" lists them/g, "choose a Target"],
  [/--target (?:"(.*?)"|(\S+))/g, "$1$2"],
  [/^--set (\S+?)=.*?: /g, "The setting $1: "],
  [/--set ([\w.-]+)=([^\s,]*[^\s.,])/g, "$1 set to $2, under Settings"],
  [/--from-start/g, '"From the start" ticked'],
];

export function forThePage(message: string): string {
  return ADVICE.reduce((text, [flag, words]) => text.replace(flag, words), message);
}

export function shortDate(moment: string | number): string {
  return new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function showProblem(error?: unknown): void {
  element("problem").textContent = error instanceof Error ? forThePage(error.message) : "";
  element("offers").replaceChildren();
}

/** The handler, with its failure shown. */
export function shown<Args extends unknown[]>(handle: (...args: Args) => unknown): (...args: Args) => Promise<void> {
  return async (...args) => {
    showProblem();
    try {
      await handle(...args);
    } catch (error) {
      showProblem(error);
    }
  };
}

/** The second click of a double click would buy twice, or delete the step that has moved under the pointer. */
export function unlessDoubleClick(handle: (event: Event) => unknown): (event: Event) => void {
  return (event) => {
    if (event.type !== "click" || (event as MouseEvent).detail < 2) void handle(event);
  };
}

export function on(id: string, type: string, handle: (event: Event) => unknown): void {
  element(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    void shown(handle)(event);
  });
}

/** Hands over each file that is chosen, even the same one again. */
export function onFile(id: string, handle: (file: File) => unknown): void {
  on(id, "change", () => {
    const [file] = element(id).files ?? [];
    element(id).value = "";
    return file && handle(file);
  });
}

export function button(label: string, handle: () => unknown): HTMLButtonElement {
  return Object.assign(document.createElement("button"), {
    type: "button",
    textContent: label,
    onclick: unlessDoubleClick(shown(handle)),
  });
}

/** Where a pointer is, in the pixels of a canvas's picture. */
export function pointOn(canvas: HTMLCanvasElement, { offsetX, offsetY }: MouseEvent): { x: number; y: number } {
  const within = (offset: number, onPage: number, real: number): number =>
    Math.max(0, Math.min(real - 1, Math.floor((offset * real) / onPage)));
  return {
    x: within(offsetX, canvas.clientWidth, canvas.width),
    y: within(offsetY, canvas.clientHeight, canvas.height),
  };
}

/** Runs `work` again and again, with this rest between, whatever becomes of it. */
export async function keepOn(restMs: number, work: () => Promise<void>): Promise<void> {
  await work().catch(showProblem);
  setTimeout(() => keepOn(restMs, work), restMs);
}
