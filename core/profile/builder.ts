import { strictObject } from "zod";
import { messageOf } from "../base/errors.ts";
import { suggest } from "../base/suggest.ts";
import type { Action } from "../flow/bot.ts";
import { chore } from "../flow/chore/steps.ts";
import { machineOf } from "../flow/machine.ts";
import { sequence } from "../flow/sequence.ts";
import { loadPlugin } from "../plugin/load.ts";
import { machinesOf, type Plugin } from "../plugin/plugin.ts";
import { gestureFrom, inRounds, namedOnFailure, optionalGroup } from "./plain-steps.ts";
import { stateFrom } from "./rules.ts";
import type { ProfileData, RuleData } from "./schema.ts";
import type { ProfileSource } from "./source.ts";
import { untilWins } from "./step-limits.ts";
import { hasPlainSteps, type StepData, verbOf } from "./step-schema.ts";
import type { Path } from "./yaml.ts";

export class ProfileBuilder {
  readonly plugins: Plugin[] = [];
  steps: Action[] = [];
  #fromPlugin: Record<string, Action> = {};
  readonly #building = new Set<string>();

  constructor(
    private readonly source: ProfileSource,
    private readonly data: ProfileData,
  ) {}

  async main(): Promise<[name: string, action: Action]> {
    const { data, source } = this;
    if (data.plugin) this.#fromPlugin = await this.#pluginMachines(data.plugin, data.options, []);
    else if (data.options)
      throw source.problem(["options"], 'options belong to a plugin. Add "plugin", or remove them.');
    const mains = (["machine", "states", "steps"] as const).filter((key) => data[key] !== undefined);
    if (mains.length > 1)
      throw source.problem(
        [mains[1]],
        `a profile runs one of machine, states and steps, and this has ${mains.join(" and ")}. Keep one.`,
      );
    if (data.states) return ["states", this.#declared("states", data.states, ["states"])];
    if (data.steps) {
      const steps = await this.#steps(data.steps, []);
      this.steps = steps;
      return ["steps", hasPlainSteps(data.steps) ? chore(...steps) : sequence(...steps)];
    }
    if (!this.#names().length) throw source.problem([], 'there is nothing to run. Add "plugin", "states" or "steps".');
    const name = this.#choose(data.machine, this.#names(), ["machine"]);
    return [name, this.named(name, ["machine"])];
  }

  readonly named = (name: string, path: Path): Action => {
    this.#choose(name, this.#names(), path);
    const states = this.data.machines?.[name];
    if (!states) return this.#fromPlugin[name];
    if (this.#building.has(name))
      throw this.source.problem(path, `"${name}" would run inside itself. Use "repeat" in steps instead.`);
    this.#building.add(name);
    const action = this.#declared(name, states, ["machines", name]);
    this.#building.delete(name);
    return action;
  };

  #names(): string[] {
    return [...Object.keys(this.data.machines ?? {}), ...Object.keys(this.#fromPlugin)];
  }

  #choose(name: string | undefined, names: string[], path: Path): string {
    if (name === undefined && names.length === 1) return names[0];
    if (name === undefined) throw this.source.problem(path, `is missing. Choose one of ${names.join(", ")}.`);
    if (!names.includes(name))
      throw this.source.problem(path, `there is no machine "${name}". ${suggest(name, names)}`);
    return name;
  }

  #declared(name: string, states: Record<string, RuleData>, path: Path): Action {
    const rules = this.source.inOrder(states, path);
    return machineOf(
      name,
      rules.map(([key, rule]) => [key, stateFrom(this.source, rule, [...path, key], this.named)]),
    );
  }

  async #pluginMachines(name: string, options: unknown, path: Path): Promise<Record<string, Action>> {
    const plugin = await loadPlugin(name, this.source.folder).catch((error: unknown) => {
      throw this.source.problem([...path, "plugin"], messageOf(error));
    });
    if (!this.plugins.includes(plugin)) this.plugins.push(plugin);
    return machinesOf(
      plugin,
      this.source.parse(plugin.options ?? strictObject({}), options ?? {}, [...path, "options"]),
    );
  }

  async #steps(steps: StepData[], path: Path): Promise<Action[]> {
    const actions: Action[] = [];
    for (const [index, step] of steps.entries()) actions.push(await this.#step(step, [...path, "steps", index]));
    return actions;
  }

  async #step(step: StepData, path: Path): Promise<Action> {
    const { source } = this;
    if (step.steps) {
      const [first, ...rest] = step.steps;
      const opening = step.optional ? { seconds: step.seconds, ...first, optional: true } : first;
      const steps = await this.#steps([opening, ...rest], path);
      return namedOnFailure(
        source,
        step,
        path,
        inRounds(source, step, path, step.optional ? optionalGroup(steps) : sequence(...steps)),
      );
    }
    if (verbOf(step))
      return namedOnFailure(source, step, path, inRounds(source, step, path, gestureFrom(source, step, path)));
    const at = [...path, "machine"];
    const plugin = step.plugin ?? (step.options && this.data.plugin);
    const own = plugin
      ? await this.#pluginMachines(plugin, step.plugin ? step.options : { ...this.data.options, ...step.options }, path)
      : undefined;
    const machine = own
      ? own[this.#choose(step.machine, Object.keys(own), at)]
      : this.named(this.#choose(step.machine, this.#names(), at), at);
    const action = inRounds(source, step, path, machine);
    return step.count ? untilWins(action, step.count) : action;
  }
}
