// What the dashboard's tabs share. Text only ever reaches the page through textContent.

export interface Picture {
  pixels: ImageData;
  id: number;
}

export const token: string = new URLSearchParams(location.search).get("token") ?? "";

export function element<T extends HTMLElement = HTMLInputElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function item(text: string, className = ""): HTMLElement {
  return Object.assign(document.createElement("li"), { textContent: text, className });
}

/** A POST if there is a body. */
export async function call<T>(route: string, body?: object): Promise<T> {
  const request = {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}` },
    body: body instanceof File ? body : body && JSON.stringify(body),
  };
  const response = await fetch(`/api/${route}`, request).catch(() => {
    throw new Error('The dashboard has stopped. Start it again with "bot ui".');
  });
  if (!response.ok) throw new Error((await response.json()).error.message);
  if (response.headers.get("content-type") === "application/json") return response.json();
  const bytes = await response.arrayBuffer();
  const [width, height, id] = new Uint32Array(bytes, 0, 3);
  return { pixels: new ImageData(new Uint8ClampedArray(bytes, 12), width, height), id } as T;
}

export function showProblem(error?: unknown): void {
  element("problem").textContent = error instanceof Error ? error.message : "";
}

export function on(id: string, type: string, handle: (event: Event) => unknown): void {
  element(id).addEventListener(type, async (event) => {
    if (type === "submit") event.preventDefault();
    showProblem();
    try {
      await handle(event);
    } catch (error) {
      showProblem(error);
    }
  });
}
