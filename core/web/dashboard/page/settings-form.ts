// A profile's machine, options and variables. Only what is changed is sent, as `--set` would send it.
import type { Setting, Settings } from "../settings.ts";
import { call, element, tagged } from "./shell.ts";

type Field = HTMLInputElement | HTMLSelectElement;

const fields = (): Field[] => [...element("setting-fields").querySelectorAll<Field>("input, select")];

function fieldFor({ key, value, choices }: Setting): Field {
  if (!choices) return Object.assign(document.createElement("input"), { name: key, placeholder: value });
  const select = Object.assign(document.createElement("select"), { name: key });
  select.append(new Option(value ? `${value} (as it is)` : "find out", ""), ...choices.map((one) => new Option(one)));
  return select;
}

export function chosenSettings(): string[] {
  return fields().flatMap(({ name, value }) => (value.trim() ? `${name}=${value.trim()}` : []));
}

export function showCount(): void {
  const { length } = chosenSettings();
  element("settings-title").textContent = length ? `Settings (${length} changed)` : "Settings";
}

/** `set` are the assignments to fill in. One that has no field of its own is given one. */
export async function showSettings(profile: string, set: readonly string[]): Promise<void> {
  const given = new Map(set.map((one) => [one.slice(0, one.indexOf("=")), one.slice(one.indexOf("=") + 1)]));
  const draw = (settings: Setting[]): void => {
    const keyOf = (key: string): string => (given.has(key) ? key : key.replace(/^options\./, ""));
    const known = new Set(settings.map(({ key }) => keyOf(key)));
    const others = [...given.keys()].filter((key) => !known.has(key)).map((key) => ({ key, value: "" }));
    const labels = [...settings, ...others].map((setting: Setting) => {
      const field = Object.assign(fieldFor(setting), { value: given.get(keyOf(setting.key)) ?? "" });
      return tagged(
        "label",
        "",
        setting.key.replace(/^options\./, ""),
        field,
        tagged("small", "", setting.about ?? ""),
      );
    });
    element("setting-fields").replaceChildren(...labels);
    element("settings").hidden = !labels.length;
    showCount();
  };
  // The last profile's settings must not be sent with this one, even before the answer comes.
  draw([]);
  element("target").placeholder = "the profile's own";
  // A profile that does not load says why when it is started.
  const found = await call<Settings>(`settings?profile=${encodeURIComponent(profile)}`).catch(() => undefined);
  if (!found || element("profile").value !== profile) return;
  draw(found.settings);
  element("target").placeholder = found.targets.join(", ") || "choose one";
}
