// The script of the page where a person drops a picture.
import { MAX_REQUEST_BYTES, MAX_REQUEST_MEGABYTES } from "./limits.ts";

interface Answer {
  ms: number;
  text?: string;
  picture?: string;
  legend?: Record<string, string>;
  error?: { code: string; message: string };
}

/** What one plugin made of a file. */
interface Verdict {
  kind: string;
  answers: Answer[];
}

/** Of the built-in kinds, a sudoku's check is the hardest to pass by chance. */
const FIRST_TRIED = "sudoku";
/** A plugin that refuses with any other code has taken the file for one of its puzzles. */
const NOT_RECOGNISED = [
  "absent",
  "doubtful",
  "bad-puzzle",
  "bad-level",
  "bad-yaml",
  "bad-grid",
  "unsupported",
  "failed",
];
const WHAT_TO_DROP = "Drop a screenshot or photo of a puzzle, or a puzzle file.";

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const [chosen, chooser, picture] = [
  element<HTMLSelectElement>("plugin"),
  element<HTMLInputElement>("file"),
  element<HTMLImageElement>("picture"),
];
const headers = { authorization: `Bearer ${new URLSearchParams(location.search).get("token") ?? ""}` };
/** Awaited, since a file may come before the list does. */
const kinds: Promise<string[]> = kindsOnOffer();
let latest: { file: File; remark: string } | undefined;

const spoken = (kind: string): string => kind.replaceAll("-", " ");

/** The text, with each word that names a colour on that colour. */
function coloured(text: string, legend: Record<string, string> = {}): (Node | string)[] {
  const words = Object.keys(legend)
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[^\p{L}\p{N} ]/gu, "."));
  if (!words.length) return [text];
  // A row of a picture is such words with nothing between.
  const any = `(?:${words.join("|")})`;
  return text.split(new RegExp(`(?<=(?:^|\\s)${any}*)(${any})(?=${any}*(?:[\\s·]|$))`, "u")).map((part) => {
    if (!Object.hasOwn(legend, part)) return part;
    const swatch = Object.assign(document.createElement("span"), { textContent: part, className: "swatch" });
    const [red, green, blue] = (legend[part].match(/\w\w/g) ?? []).map((hex) => Number.parseInt(hex, 16));
    Object.assign(swatch.style, {
      background: legend[part],
      color: 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#000" : "#fff",
    });
    return swatch;
  });
}

function show({
  status = "",
  error = "",
  answers = [],
}: {
  status?: string;
  error?: string;
  answers?: Answer[];
}): void {
  element("status").textContent = status;
  element("error").textContent = error;
  element("text").replaceChildren(
    ...answers.flatMap((answer) => coloured(`${answer.text ?? answer.error?.message}\n`, answer.legend)),
  );
  picture.hidden = !answers[0]?.picture;
  if (answers[0]?.picture) picture.src = answers[0].picture;
}

async function kindsOnOffer(): Promise<string[]> {
  const listing = await fetch("/v1/plugins", { headers });
  const offered = await listing.json();
  if (listing.ok) return offered;
  show({ error: offered.error.message });
  return [];
}

async function ask(kind: string, { name }: File, body: ArrayBuffer): Promise<Verdict> {
  const response = await fetch(`/v1/${encodeURIComponent(kind)}/solve?shown&name=${encodeURIComponent(name)}`, {
    method: "POST",
    headers,
    body,
  });
  return {
    kind,
    answers: (await response.text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  };
}

function isRecognised({ answers }: Verdict): boolean {
  return answers.filter(({ error }) => !error || !NOT_RECOGNISED.includes(error.code)).length >= answers.length / 2;
}

function showVerdict(
  { file, remark }: { file: File; remark: string },
  { kind, answers }: Verdict,
  wanted: string,
): void {
  const faults = answers.filter(({ error }) => error);
  const otherKind =
    wanted && wanted !== kind ? `${file.name} looks like a ${spoken(kind)} puzzle, not a ${spoken(wanted)} one.` : "";
  if (faults.length === answers.length) {
    const isAboutFile = ["not-an-image", "bad-image", "too-large", "too-busy", "bad-token"].includes(
      faults[0].error?.code ?? "",
    );
    show({ status: remark, error: `${isAboutFile ? "" : otherKind} ${faults[0].error?.message}`.trim() });
    return;
  }
  // Not "solved", since the answer may be that there is no solution.
  const what = otherKind || `${file.name} is a ${spoken(kind)} puzzle.`;
  show({
    status: `${what} The answer took ${Math.round(answers[0].ms)} ms. ${remark}`.trim(),
    answers,
    error: faults.length ? `${faults.length} of its ${answers.length} puzzles could not be read.` : "",
  });
}

/** Says what the file is, with whatever a reader nearly made of it. */
function refusalOf({ name }: File, verdicts: Verdict[], wanted: string): string {
  const errors = verdicts.map(({ kind, answers }) => ({ kind, ...answers.find(({ error }) => error)?.error }));
  const isPicture = errors.some(({ code }) => code === "absent" || code === "doubtful");
  const near = errors
    .filter(({ kind, code }) => (isPicture ? code === "doubtful" : kind === wanted))
    .map(({ code, message }) =>
      code === "failed" ? `The ${spoken(wanted)} reader could make nothing of it.` : message,
    );
  const what = isPicture ? "a picture in which no puzzle could be read" : "text, and no puzzle that could be read";
  if (!isPicture && !wanted) near.push("If it is a puzzle file, choose its game to see what is wrong with it.");
  return [`${name} is ${what}. ${WHAT_TO_DROP}`, ...near.slice(0, 2)].join("\n");
}

async function solve(file: File, remark = ""): Promise<void> {
  const request = { file, remark };
  latest = request;
  if (file.size > MAX_REQUEST_BYTES)
    return show({
      error: `${file.name} is over the limit of ${MAX_REQUEST_MEGABYTES} MB. Make it smaller, or crop it to the puzzle.`,
    });
  show({ status: `Solving ${file.name}…` });
  const body = await file.arrayBuffer().catch(() => undefined);
  if (!body?.byteLength) {
    show({ error: `${file.name} is ${body ? "empty" : "a folder, or cannot be opened"}. ${WHAT_TO_DROP}` });
    return;
  }
  const wanted = chosen.value;
  const verdicts: Verdict[] = [];
  for (const kind of new Set([wanted || FIRST_TRIED, FIRST_TRIED, ...(await kinds)])) {
    const verdict = await ask(kind, file, body).catch(() => undefined);
    if (latest !== request) return;
    if (!verdict) return show({ error: 'The server did not answer. Check that "bot serve" is still running.' });
    if (isRecognised(verdict)) return showVerdict(request, verdict, wanted);
    verdicts.push(verdict);
  }
  show({ status: remark, error: refusalOf(file, verdicts, wanted) });
}

function remarkOn(left: File[]): string {
  if (!left.length) return "";
  const names = new Intl.ListFormat("en-GB").format(left.map(({ name }) => name));
  return `One file is solved at a time, so ${names} ${left.length > 1 ? "were" : "was"} left.`;
}

function take(data: DataTransfer | null): void {
  const [file, ...others] = data?.files ?? [];
  const text = data?.getData("text/plain");
  const folder = data?.items[0]?.webkitGetAsEntry();
  if (folder?.isDirectory) {
    latest = undefined;
    show({ error: `${folder.name} is a folder. ${WHAT_TO_DROP}` });
  } else if (file) void solve(file, remarkOn(others));
  else if (text) void solve(new File([text], "The pasted text"));
}

element("choose").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  const [file] = chooser.files ?? [];
  // So that the same file can be chosen again.
  chooser.value = "";
  if (file) void solve(file);
});
chosen.addEventListener("change", () => latest && solve(latest.file));
addEventListener("paste", (event) => take(event.clipboardData));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  take(event.dataTransfer);
});
chosen.append(...(await kinds).map((kind) => new Option(spoken(kind), kind)));
