// One step in the Record tab's list.
import type { StepData } from "../../../profile/step-schema.ts";
import type { Change, ShownStep } from "../record-routes.ts";
import { call, element, type Picture, shown, showProblem, unlessDoubleClick } from "./shell.ts";

export interface StepActions {
  change(change: Change): Promise<void>;
  test(id: number): Promise<void>;
}

const RESULTS = { playing: "Playing…", worked: "Worked.", skipped: "Skipped.", failed: "Failed.", stopped: "Stopped." };

const isWords = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";

/** The choice in "Only if" that stands for a step's keys, and its words. */
function conditionOf({ optional, if: condition }: StepData): [string, string] {
  if (condition === undefined) return [optional ? "there" : "always", ""];
  if (isWords(condition)) return ["shows", String(condition)];
  return isWords(condition.not) ? ["absent", String(condition.not)] : ["written", ""];
}

export class StepView {
  readonly item = element<HTMLTemplateElement>("step-template").content.firstElementChild?.cloneNode(
    true,
  ) as HTMLElement;
  readonly #editor = this.#part<HTMLTextAreaElement>("editor");
  /** The text that the server last had, which an edit starts from. */
  #known = "";
  #step = "";

  constructor(
    private readonly id: number,
    private readonly actions: StepActions,
  ) {
    const { change, test } = actions;
    const onClick = (name: string, handle: () => unknown): void =>
      this.#part(name).addEventListener("click", unlessDoubleClick(shown(handle)));
    // Taking down the last problem now would scroll the page under a button that is being pressed.
    this.#editor.addEventListener("change", () => void this.sendEdit().catch(showProblem));
    onClick("test", () => test(id));
    onClick("delete", () => change({ kind: "delete", id }));
    onClick("up", () => change({ kind: "move", id, by: -1 }));
    onClick("down", () => change({ kind: "move", id, by: 1 }));
    onClick("insert", () =>
      change({ kind: "insert before", id: this.item.classList.contains("insertion") ? undefined : id }),
    );
    for (const name of ["condition", "words"])
      this.#part(name).addEventListener(
        "change",
        shown(() => this.#sendCondition()),
      );
    const hideText = (event: Event): Promise<void> => {
      event.preventDefault();
      return change({ kind: "keys", id, keys: { type: `\${env.${this.#part("variable").value}}` } });
    };
    this.#part("secret").addEventListener("submit", shown(hideText));
    const sendUntil = (): Promise<void> =>
      change({ kind: "keys", id, keys: { until: this.#part("until").value.trim() || null } });
    this.#part("until").addEventListener("change", shown(sendUntil));
  }

  /** What has been typed here and not sent. */
  get unsentEdit(): Change | undefined {
    const text = this.#editor.value;
    return text === this.#known ? undefined : { kind: "text", id: this.id, text, was: this.#known };
  }

  async sendEdit(): Promise<void> {
    const edit = this.unsentEdit;
    this.#known = this.#editor.value;
    if (edit) await this.actions.change(edit);
  }

  focus(): void {
    this.#editor.focus();
  }

  /** Leaves alone what is being typed. */
  show({ text, step, problem, result }: ShownStep, number: number, isInsertion: boolean): void {
    if (!this.unsentEdit && text !== this.#known) this.#editor.value = this.#known = text;
    this.item.ariaLabel = this.#editor.ariaLabel = `Step ${number}`;
    this.#editor.ariaInvalid = String(problem !== undefined);
    this.item.classList.toggle("insertion", isInsertion);
    this.#part("insert").ariaPressed = String(isInsertion);
    const note = this.#part("note");
    note.textContent = problem ?? (result ? `${RESULTS[result.outcome]} ${result.why ?? ""}` : "");
    note.classList.toggle("bad", problem !== undefined || result?.outcome === "failed");
    if (JSON.stringify(step) === this.#step) return;
    this.#step = JSON.stringify(step);
    [this.#part("condition").value, this.#part("words").value] = conditionOf(step);
    this.#part("until").value = isWords(step.until) ? String(step.until) : "";
    this.#part("secret").hidden = step.type === undefined || String(step.type).includes("{env.");
    this.#showWordsBox();
    // A step may be deleted before its picture comes.
    this.#showThumbnail().catch(() => undefined);
  }

  #part<T extends HTMLElement = HTMLInputElement>(name: string): T {
    return this.item.querySelector(`[data-part="${name}"]`) as T;
  }

  #showWordsBox(): boolean {
    const needsWords = ["shows", "absent"].includes(this.#part("condition").value);
    (this.#part("words").parentElement as HTMLElement).hidden = !needsWords;
    return needsWords;
  }

  async #sendCondition(): Promise<void> {
    const [choice, words] = [this.#part("condition").value, this.#part("words").value.trim()];
    if (this.#showWordsBox() && !words) return this.#part("words").focus();
    const condition = { shows: words, absent: { not: words } }[choice] ?? null;
    await this.actions.change({
      kind: "keys",
      id: this.id,
      keys: { optional: choice === "there" || null, if: condition },
    });
  }

  async #showThumbnail(): Promise<void> {
    const canvas = this.#part<HTMLCanvasElement>("thumbnail");
    const picture = await call<Picture | null>(`record/thumbnail?id=${this.id}`);
    if (!picture) return canvas.removeAttribute("width");
    Object.assign(canvas, { width: picture.pixels.width, height: picture.pixels.height });
    canvas.getContext("2d")?.putImageData(picture.pixels, 0, 0);
  }
}
