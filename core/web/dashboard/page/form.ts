// Profile, Target and "Stop after". They outlast a reload, so that Start never does other than it last did.
import type { RunView } from "../runs.ts";
import { button, call, element, showProblem } from "./shell.ts";

const FIELDS = ["profile", "target", "count"];
const SEVERAL = "  +  ";

function remember(): void {
  for (const id of FIELDS) sessionStorage.setItem(id, element(id).value);
}

function chooseProfile(name: string): void {
  const profile = element<HTMLSelectElement>("profile");
  if (![...profile.options].some(({ value }) => value === name)) profile.append(new Option(name));
  profile.value = name;
}

async function targetsOnOffer(): Promise<string[]> {
  return [...(await call<string[]>("targets")), "practice"];
}

export function formValues(): { profile: string; targets: string[]; count?: number } {
  const count = element("count").value.trim();
  if (count && !/^0*[1-9]\d{0,8}$/.test(count))
    throw new Error(`"Stop after" is ${count}. Give a whole number of 1 or more, or leave it blank for no limit.`);
  const targets = element("target").value.trim().split(SEVERAL).filter(Boolean);
  return { profile: element("profile").value, targets, count: count ? Number(count) : undefined };
}

/** Fills the form from a run that this tab has not shown yet. */
export function showRequest({ number, request }: RunView): void {
  if (sessionStorage.getItem("run") === `${location.search} ${number}`) return;
  sessionStorage.setItem("run", `${location.search} ${number}`);
  chooseProfile(request.profile);
  element("target").value = request.targets.join(SEVERAL);
  element("count").value = String(request.count ?? "");
  remember();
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
  const profile = sessionStorage.getItem("profile");
  if (profile) chooseProfile(profile);
  for (const id of ["target", "count"]) element(id).value ||= sessionStorage.getItem(id) ?? "";
  for (const id of FIELDS) element(id).addEventListener("input", remember);
  // Asked for only when wanted, since listing devices may start the adb server.
  element("target").addEventListener("focus", () =>
    targetsOnOffer().then(
      (names) => element("targets").replaceChildren(...names.map((name) => new Option(name))),
      showProblem,
    ),
  );
}
