// The script of the page where a person drops a photo.
export {};

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const [plugin, chooser, picture] = [
  element<HTMLSelectElement>("plugin"),
  element<HTMLInputElement>("file"),
  element<HTMLImageElement>("picture"),
];
const headers = { authorization: `Bearer ${new URLSearchParams(location.search).get("token") ?? ""}` };
let latest: { file: File } | undefined;

function show(status: string, text = "", source?: string): void {
  element("status").textContent = status;
  element("text").textContent = text;
  picture.hidden = !source;
  if (source) picture.src = source;
}

async function solve(file: File | undefined): Promise<void> {
  if (!file) return;
  const request = { file };
  latest = request;
  show("Solving…");
  try {
    const response = await fetch(
      `/v1/${encodeURIComponent(plugin.value)}/solve?shown&name=${encodeURIComponent(file.name)}`,
      { method: "POST", headers, body: file },
    );
    const answers = (await response.text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    if (latest !== request) return;
    const text = answers.map((answer) => answer.text ?? answer.error.message).join("\n");
    if (response.ok) show(`Done in ${Math.round(answers[0].ms)} ms.`, text, answers[0].picture);
    else show(text);
  } catch {
    show('The server did not answer. Check that "bot serve" is still running.');
  }
}

const listing = await fetch("/v1/plugins", { headers });
const names = await listing.json();
if (listing.ok) plugin.append(...names.map((name: string) => new Option(name, name, false, name === "sudoku")));
else show(names.error.message);
chooser.addEventListener("change", () => solve(chooser.files?.[0]));
plugin.addEventListener("change", () => solve(latest?.file));
addEventListener("paste", (event) => solve(event.clipboardData?.files[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void solve(event.dataTransfer?.files[0]);
});
