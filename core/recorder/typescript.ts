// Writes recorded steps as a plugin.
import { join } from "node:path";
import { BotError } from "../base/errors.ts";
import type { LocatorData } from "../profile/locator-schema.ts";
import { evidenceFileOf, isAbout, RELATION_NAMES } from "../profile/locators.ts";
import { type StepData, verbOf } from "../profile/step-schema.ts";
import { SECRET } from "../profile/variables.ts";
import { readEvidence } from "../screen/evidence/format.ts";

function literal(value: unknown): string {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  if (!isRecord) return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${literal(field)}`);
  return `{ ${fields.join(", ")} }`;
}

/** A secret stays in the environment. */
function typedCode(text: string): string {
  const parts = text.split(SECRET).map((part, i) => (i % 2 ? `(process.env.${part} ?? "")` : part && literal(part)));
  return parts.filter(Boolean).join(" + ");
}

/** A last argument of options, if any is set. Each value is code. */
function optionsCode(options: Record<string, string | undefined>): string {
  const set = Object.entries(options).filter(([, code]) => code !== undefined);
  return set.length ? `, { ${set.map(([key, code]) => `${key}: ${code}`).join(", ")} }` : "";
}

function kindCode(data: LocatorData, imports: Set<string>): string {
  if (data.at) {
    imports.add("point");
    return `point(${data.at.join(", ")})`;
  }
  const kind = (["text", "image", "colour", "icon"] as const).find((key) => data[key] !== undefined);
  if (!kind)
    throw new BotError("unsupported", "A step on a number cannot be saved as TypeScript. Save it as a profile.");
  imports.add(kind);
  const options = optionsCode({
    region: literal(data.region),
    threshold: literal(data.threshold),
    scale: literal(data.scale),
  });
  if (kind === "image") return `image(new URL(${literal(data.image)}, import.meta.url)${options})`;
  return `${kind}(${literal(Array.isArray(data.text) ? data.text.map(String) : String(data[kind]))}${options})`;
}

function locatorCode(written: LocatorData | string | number, imports: Set<string>): string {
  const data = typeof written === "object" ? written : { text: written };
  const neighbours = RELATION_NAMES.flatMap((name) =>
    data[name] ? `.${name}(${locatorCode(data[name], imports)})` : [],
  );
  const nth = data.nth === undefined ? "" : `.nth(${data.nth})`;
  return `${kindCode(data, imports)}${neighbours.join("")}${nth}${data.offset ? `.offset(${literal(data.offset)})` : ""}`;
}

/** `current` are the numbers of the evidence that is still about its locator. */
function stepCode(step: StepData, imports: Set<string>, current: ReadonlySet<number>): string {
  const verb = verbOf(step);
  const isRoutine =
    ["steps", "flow", "read", "screenshot"].includes(verb ?? "") ||
    JSON.stringify(step).replace(SECRET, "").includes("${");
  if (!verb || isRoutine || step.if || step.repeat || step.until)
    throw new BotError(
      "unsupported",
      'A step with "if", "repeat", a variable, a flow or a machine cannot be saved as TypeScript. Save it as a profile.',
    );
  const located = (data: LocatorData | string | number): string => {
    const id = typeof data === "object" ? data.evidence : undefined;
    if (!id || !current.has(id)) return locatorCode(data, imports);
    imports.add("recorded");
    return `recorded(${locatorCode(data, imports)}, new URL(${literal(evidenceFileOf(id))}, import.meta.url))`;
  };
  const subject = (): string => {
    if (verb === "swipe") return literal(step.swipe);
    if (step.drag) return `${located(step.drag.from)}, ${located(step.drag.to)}`;
    if (verb === "startApp") return "";
    if (verb === "wait") return literal(step.wait);
    if (verb === "type") return typedCode(String(step.type));
    if (verb === "key" || verb === "log") return literal(String(step[verb]));
    return located(step[verb] as string);
  };
  const list = step.in && ("width" in step.in ? { region: literal(step.in) } : { in: located(step.in) });
  const options = optionsCode({
    ...list,
    direction: literal(step.direction),
    by: literal(step.by),
    expect: step.expect ? located(step.expect) : literal(step.expect),
    optional: literal(step.optional),
    retry: literal(step.retry),
    answer: literal(step.answer),
    repeatable: literal(step.repeatable),
    greyed: literal(step.greyed),
    spendRealMoney: literal(step.spendRealMoney),
    watchAdvert: literal(step.watchAdvert),
    timeoutMs: literal(step.seconds && step.seconds * 1000),
  });
  return `step.${verb}(${subject()}${options})`;
}

async function currentEvidence(steps: StepData[], folder: string): Promise<Set<number>> {
  const current = new Set<number>();
  for (const value of steps.flatMap((step) => [...Object.values(step), step.drag?.from, step.drag?.to])) {
    const data: LocatorData = Object(value);
    const id = data.evidence;
    const evidence = id ? await readEvidence(join(folder, evidenceFileOf(id))).catch(() => undefined) : undefined;
    if (id && evidence && isAbout(evidence, data)) current.add(id);
  }
  return current;
}

/** `folder` is where the steps' files are now. */
export async function pluginCode(name: string, steps: StepData[], folder: string): Promise<string> {
  const current = await currentEvidence(steps, folder);
  const imports = new Set(["chore", "definePlugin", "step"]);
  const lines = steps.map((step) => `  ${stepCode(step, imports, current)},`);
  return [
    `import { ${[...imports].sort().join(", ")} } from "tapwright";`,
    "",
    "const main = chore(",
    ...lines,
    ");",
    "",
    `export default definePlugin({ name: ${literal(name)}, machines: { main } });`,
    "",
  ].join("\n");
}
