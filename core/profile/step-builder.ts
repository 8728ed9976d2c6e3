// Turns the steps of a profile into actions, with its variables and flows.
import { BotError, messageOf, UsageError } from "../base/errors.ts";
import { suggest } from "../base/suggest.ts";
import type { Action } from "../flow/bot.ts";
import { COMPARISON_NAMES } from "../flow/chore/condition.ts";
import { describeAs } from "../flow/outline.ts";
import { sequence } from "../flow/sequence.ts";
import { actionOfVerb, inRounds, namedOnFailure, optionalGroup, type PlacedStep } from "./plain-steps.ts";
import type { ProfileSource } from "./source.ts";
import { machineOnce, untilWins } from "./step-limits.ts";
import { ownKeysSchema, type StepData, verbOf } from "./step-schema.ts";
import { type LateValues, type Scalar, scalarsAt, type Variables } from "./variables.ts";
import type { Path } from "./yaml.ts";

/** Steps that are not checked yet, and where they are written. */
export interface WrittenSteps {
  source: ProfileSource;
  path: Path;
  steps: readonly unknown[];
}

/** What steps need of the rest of their profile. */
interface Surroundings {
  flows: ReadonlyMap<string, WrittenSteps>;
  variables: Variables;
  machineFor(step: StepData, source: ProfileSource, path: Path): Promise<Action>;
}

/** With its flows written out. */
const MOST_STEPS = 5000;
/** Their variables are expanded later, step by step. */
const NESTED_KEYS = ["steps", "else", "with", "options", "plugin"];

export function secretNamed(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new UsageError(`The environment has no ${name}, which the profile needs. Set it, and run again.`);
}

/** Builds the steps of one chore. */
export class StepBuilder {
  /** Every step, as far as it is known before it plays. */
  readonly built: PlacedStep[] = [];
  /** The variables of the environment that its steps type. */
  readonly secrets = new Set<string>();
  readonly #readValues = new Map<string, number>();
  /** How many steps so far have done each thing. */
  readonly #alike = new Map<string, number>();
  readonly #calling: string[] = [];

  constructor(private readonly around: Surroundings) {}

  /** It reports what is wrong with all of them at once. */
  async build({ source, path, steps }: WrittenSteps, variables: Variables = this.around.variables): Promise<Action[]> {
    const [actions, problems]: [Action[], string[]] = [[], []];
    for (const [index, written] of steps.entries()) {
      try {
        actions.push(await this.#step(written, source, [...path, index], variables));
      } catch (error) {
        if (!(error instanceof UsageError) || this.built.length > MOST_STEPS) throw error;
        problems.push(messageOf(error));
      }
    }
    if (problems.length) throw new UsageError([...new Set(problems)].slice(0, 20).join("\n"));
    return actions;
  }

  /** The steps of a flow, by its name at `path`. */
  flow(name: string, source: ProfileSource, path: Path): WrittenSteps {
    const { flows } = this.around;
    const flow = flows.get(name);
    if (!flow) {
      const hint = flows.size ? suggest(name, [...flows.keys()]) : 'Add it to "flows".';
      throw source.problem(path, `there is no flow "${name}". ${hint}`);
    }
    if (this.#calling.includes(name)) throw source.problem(path, `"${name}" would run inside itself. Use "repeat".`);
    return flow;
  }

  async #step(written: unknown, source: ProfileSource, path: Path, variables: Variables): Promise<Action> {
    let isLate = false;
    const standIns: LateValues = {
      read() {
        isLate = true;
        return 1;
      },
      secret: (name) => {
        isLate = true;
        this.secrets.add(name);
        return "secret";
      },
    };
    const placedWith = (late: LateValues): PlacedStep => this.#placed(written, source, path, variables, late);
    const first = placedWith(standIns);
    if (this.built.push(first) > MOST_STEPS)
      throw source.problem(path, `with its flows written out, a chore may have ${MOST_STEPS} steps at most.`);
    const key = this.#keyOf(first.step, written);
    const inner = await this.#inner(first, variables);
    const otherwise =
      first.step.else &&
      sequence(...(await this.build({ source, path: [...path, "else"], steps: first.step.else }, variables)));
    const actionOf = (placed: PlacedStep): Action => {
      const verb = verbOf(placed.step);
      const played = inRounds(placed, inner ?? actionOfVerb(placed), otherwise);
      const { count } = placed.step;
      return namedOnFailure(placed, key, verb ? played : machineOnce(count ? untilWins(played, count) : played));
    };
    const action = actionOf(first);
    if (!isLate) return action;
    const late: Action = (bot) =>
      actionOf(placedWith({ read: (name) => this.#valueRead(name, first), secret: secretNamed }))(bot);
    return describeAs(late, { kind: "wrapper", inner: action });
  }

  /** The step with its own keys expanded and checked. */
  #placed(written: unknown, source: ProfileSource, path: Path, variables: Variables, late: LateValues): PlacedStep {
    const entries =
      typeof written === "object" && written && !Array.isArray(written) ? Object.entries(written) : undefined;
    const lateAt = (at: Path): LateValues => (at.at(-1) === "type" ? late : { read: late.read });
    const expanded = entries?.map(([key, value]) => [
      key,
      NESTED_KEYS.includes(key) ? value : variables.expandAll(value, source, [...path, key], lateAt),
    ]);
    const step = source.parse(ownKeysSchema, expanded ? Object.fromEntries(expanded) : written, path) as StepData;
    const placed: PlacedStep = {
      source,
      path,
      step,
      remember: (name, value) => void this.#readValues.set(name, value),
      // A price that is read in one round must count in the next.
      limitNow: (name) => {
        const limit = Object(Object(written).if)[name];
        const read = (variable: string): number => this.#valueRead(variable, placed);
        return Number(typeof limit === "string" ? variables.expand(limit, { read }) : limit);
      },
    };
    const text = COMPARISON_NAMES.find((name) => typeof Object(step.if)[name] === "string");
    if (text) throw source.problem([...path, "if", text], "is not a number. Give one, or a variable that holds one.");
    return placed;
  }

  #valueRead(name: string, { source, path }: PlacedStep): number {
    const value = this.#readValues.get(name);
    if (value !== undefined) return value;
    throw new BotError(
      "not-read",
      `${source.placeOf(path)}: no step has read "${name}" yet. Put a "read" step before this one.`,
    );
  }

  /** What a group, a flow or a machine plays. Undefined for any other step. */
  async #inner({ step, source, path }: PlacedStep, variables: Variables): Promise<Action | undefined> {
    if (step.steps) return this.#group({ source, path: [...path, "steps"], steps: step.steps }, step, variables);
    if (step.flow === undefined) return verbOf(step) ? undefined : this.around.machineFor(step, source, path);
    const args: [string, Scalar][] = scalarsAt(source, step.with ?? {}, [...path, "with"]);
    const flow = this.flow(step.flow, source, [...path, "flow"]);
    this.#calling.push(step.flow);
    return this.#group(flow, step, variables.calling(args)).finally(() => this.#calling.pop());
  }

  async #group(written: WrittenSteps, { optional, seconds }: StepData, variables: Variables): Promise<Action> {
    if (!optional) return sequence(...(await this.build(written, variables)));
    const [first, ...rest] = written.steps;
    const opening = { seconds, ...Object(first), optional: true };
    return optionalGroup(await this.build({ ...written, steps: [opening, ...rest] }, variables));
  }

  /** It stays the same when other steps are added or mended. No secret is in it. */
  #keyOf(step: StepData, written: unknown): string {
    const verb = verbOf(step) ?? "machine";
    const subject = verb === "steps" || verb === "type" ? "" : (step[verb] ?? Object(written).plugin);
    const doing = `${verb} ${JSON.stringify(subject, (key, value) => (key === "evidence" ? undefined : value))}`;
    this.#alike.set(doing, (this.#alike.get(doing) ?? 0) + 1);
    return `${doing} ${this.#alike.get(doing)}`;
  }
}
