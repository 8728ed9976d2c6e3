// What Start will run. It outlasts a reload, so that Start never does other than it last did.
import type { RunView } from "../runs.ts";
import { chosenSettings, showCount, showSettings } from "./settings-form.ts";
import { button, call, element, on, showProblem } from "./shell.ts";

interface Form {
  profile: string;
  targets?: string[];
  count?: number | string;
  set?: string[];
  dryRun?: boolean;
  fromStart?: boolean;
}

const SEVERAL = "  +  ";

function asTyped(): Form {
  return {
    profile: element("profile").value,
    targets: element("target").value.trim().split(SEVERAL).filter(Boolean),
    count: element("count").value.trim(),
    set: chosenSettings(),
    dryRun: element("dry-run").checked,
    fromStart: element("from-start").checked,
  };
}

function remember(): void {
  sessionStorage.setItem("form", JSON.stringify(asTyped()));
  element("start").textContent = element("dry-run").checked ? "Start a dry run" : "Start";
  showCount();
}

export async function fillForm({
  profile,
  targets = [],
  count = "",
  set = [],
  dryRun,
  fromStart,
}: Form): Promise<void> {
  const profiles = element<HTMLSelectElement>("profile");
  if (![...profiles.options].some(({ value }) => value === profile)) profiles.append(new Option(profile));
  profiles.value = profile;
  element("target").value = targets.join(SEVERAL);
  element("count").value = String(count);
  element("dry-run").checked = Boolean(dryRun);
  element("from-start").checked = Boolean(fromStart);
  const shown = showSettings(profile, set);
  remember();
  await shown;
}

async function targetsOnOffer(): Promise<string[]> {
  return [...(await call<string[]>("targets")), "practice"];
}

export function formValues(): Form {
  const { count, ...form } = asTyped();
  if (count && !/^0*[1-9]\d{0,8}$/.test(String(count)))
    throw new Error(`"Stop after" is ${count}. Give a whole number of 1 or more, or leave it blank for no limit.`);
  return { ...form, count: count ? Number(count) : undefined };
}

/** Fills the form from a run that this tab has not shown yet, as it was asked for. */
export function showRequest({ number, request, askedTargets }: RunView): void {
  if (sessionStorage.getItem("run") === `${location.search} ${number}`) return;
  sessionStorage.setItem("run", `${location.search} ${number}`);
  // Starting over is asked for each time, since it may buy again.
  void fillForm({ ...request, targets: askedTargets, fromStart: false });
}

/** Says why a target could not be had, and offers those that can. */
export async function offerTargets(cause: string): Promise<void> {
  const choose = (target: string): void => {
    element("target").value = target;
    remember();
    element("start").focus();
  };
  const offers = (await targetsOnOffer()).map((target) => button(target, () => choose(target)));
  // The rest of the message lists them as flags, for a terminal.
  showProblem(new Error(`${cause.split("\n")[0].replace(/ Choose one:$/, "")}\nStart the game, or choose a target:`));
  element("offers").append(...offers);
}

export async function startForm(): Promise<void> {
  const profiles = await call<string[]>("profiles");
  element("profile").append(...profiles.map((name) => new Option(name, name, false, name.includes("nonogram-daily"))));
  const remembered = sessionStorage.getItem("form");
  if (remembered) void fillForm(JSON.parse(remembered));
  else void showSettings(element("profile").value, []);
  for (const id of ["target", "controls"]) element(id).addEventListener("input", remember);
  // One profile's target and settings are not another's.
  on("profile", "change", () => fillForm({ profile: element("profile").value, dryRun: element("dry-run").checked }));
  // Asked for only when wanted, since listing devices may start the adb server.
  for (const id of ["target", "record-target"])
    element(id).addEventListener("focus", () =>
      targetsOnOffer().then(
        (names) => element("targets").replaceChildren(...names.map((name) => new Option(name))),
        showProblem,
      ),
    );
}
