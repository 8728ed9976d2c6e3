// Turns a profile's machines and chores into actions.
import { strictObject } from "zod";
import { messageOf } from "../base/errors.ts";
import { suggest } from "../base/suggest.ts";
import type { Action } from "../flow/bot.ts";
import { chore } from "../flow/chore/steps.ts";
import { machineOf } from "../flow/machine.ts";
import { sequence } from "../flow/sequence.ts";
import { loadPlugin } from "../plugin/load.ts";
import { machinesOf, type Plugin } from "../plugin/plugin.ts";
import type { Every } from "./every-schema.ts";
import type { PlacedStep } from "./plain-steps.ts";
import { stateFrom } from "./rules.ts";
import type { ProfileData, RuleData } from "./schema.ts";
import type { ProfileSource } from "./source.ts";
import { StepBuilder, type WrittenSteps } from "./step-builder.ts";
import { isPlain, type StepData } from "./step-schema.ts";
import type { Variables } from "./variables.ts";
import type { Path } from "./yaml.ts";

/** One job of a profile: a chore of a routine, or else the profile's steps or machine. */
export interface Chore {
  name: string;
  every?: Every;
  action: Action;
  /** The actions of its own steps. */
  steps: Action[];
}

export class ProfileBuilder {
  readonly plugins: Plugin[] = [];
  readonly steps: PlacedStep[] = [];
  readonly secrets = new Set<string>();
  #fromPlugin: Record<string, Action> = {};
  readonly #building = new Set<string>();

  constructor(
    private readonly source: ProfileSource,
    private readonly data: ProfileData,
    private readonly flows: ReadonlyMap<string, WrittenSteps>,
    private readonly variables: Variables,
  ) {}

  async chores(): Promise<Chore[]> {
    const { data, source } = this;
    if (data.plugin) this.#fromPlugin = await this.#pluginMachines(data.plugin, data.options, source, []);
    else if (data.options)
      throw source.problem(["options"], 'options belong to a plugin. Add "plugin", or remove them.');
    const mains = (["machine", "states", "steps", "chores"] as const).filter((key) => data[key] !== undefined);
    if (mains.length > 1)
      throw source.problem(
        [mains[1]],
        `a profile runs one of machine, states, steps and chores, and this has ${mains.join(" and ")}. Keep one.`,
      );
    const { every } = data;
    if (data.chores) {
      const chores: Chore[] = [];
      for (const [name, own] of source.inOrder(data.chores, ["chores"]))
        chores.push({ name, every: own.every ?? every, ...(await this.#chore(own.steps, ["chores", name, "steps"])) });
      return chores;
    }
    if (data.steps) return [{ name: "steps", every, ...(await this.#chore(data.steps, ["steps"])) }];
    if (data.states)
      return [{ name: "states", every, steps: [], action: this.#declared("states", data.states, ["states"]) }];
    if (!this.#names().length)
      throw source.problem([], 'there is nothing to run. Add "plugin", "states", "steps" or "chores".');
    const name = this.#choose(data.machine, this.#names(), source, ["machine"]);
    return [{ name, every, steps: [], action: this.named(name, ["machine"]) }];
  }

  /** The flow that leads back to where the chores start. */
  async home(): Promise<Action | undefined> {
    if (this.data.home === undefined) return undefined;
    return sequence(
      ...(await this.#built((builder) => builder.flow(this.data.home as string, this.source, ["home"]))).actions,
    );
  }

  readonly named = (name: string, path: Path, source: ProfileSource = this.source): Action => {
    this.#choose(name, this.#names(), source, path);
    const states = this.data.machines?.[name];
    if (!states) return this.#fromPlugin[name];
    if (this.#building.has(name))
      throw source.problem(path, `"${name}" would run inside itself. Use "repeat" in steps instead.`);
    this.#building.add(name);
    const action = this.#declared(name, states, ["machines", name]);
    this.#building.delete(name);
    return action;
  };

  async #chore(written: unknown[], path: Path): Promise<Pick<Chore, "action" | "steps">> {
    const { actions, hasPlainSteps } = await this.#built(() => ({ source: this.source, path, steps: written }));
    return { steps: actions, action: hasPlainSteps ? chore(...actions) : sequence(...actions) };
  }

  async #built(
    stepsOf: (builder: StepBuilder) => WrittenSteps,
  ): Promise<{ actions: Action[]; hasPlainSteps: boolean }> {
    const { flows, variables } = this;
    const builder = new StepBuilder({ flows, variables, machineFor: this.#machineFor });
    const actions = await builder.build(stepsOf(builder));
    this.steps.push(...builder.built);
    for (const name of builder.secrets) this.secrets.add(name);
    return { actions, hasPlainSteps: builder.built.some(({ step }) => isPlain(step)) };
  }

  readonly #machineFor = async (step: StepData, source: ProfileSource, path: Path): Promise<Action> => {
    const at = [...path, "machine"];
    const plugin = step.plugin ?? (step.options && this.data.plugin);
    if (!plugin) return this.named(this.#choose(step.machine, this.#names(), source, at), at, source);
    const options = step.plugin ? step.options : { ...this.data.options, ...step.options };
    const own = await this.#pluginMachines(plugin, options, step.plugin ? source : this.source, path);
    return own[this.#choose(step.machine, Object.keys(own), source, at)];
  };

  #names(): string[] {
    return [...Object.keys(this.data.machines ?? {}), ...Object.keys(this.#fromPlugin)];
  }

  #choose(name: string | undefined, names: string[], source: ProfileSource, path: Path): string {
    if (name === undefined && names.length === 1) return names[0];
    if (name === undefined) throw source.problem(path, `is missing. Choose one of ${names.join(", ")}.`);
    if (!names.includes(name)) throw source.problem(path, `there is no machine "${name}". ${suggest(name, names)}`);
    return name;
  }

  #declared(name: string, states: Record<string, RuleData>, path: Path): Action {
    const rules = this.source.inOrder(states, path);
    return machineOf(
      name,
      rules.map(([key, rule]) => [key, stateFrom(this.source, rule, [...path, key], this.named)]),
    );
  }

  async #pluginMachines(
    name: string,
    options: unknown,
    source: ProfileSource,
    path: Path,
  ): Promise<Record<string, Action>> {
    const plugin = await loadPlugin(name, source.folder).catch((error: unknown) => {
      throw source.problem([...path, "plugin"], messageOf(error));
    });
    if (!this.plugins.includes(plugin)) this.plugins.push(plugin);
    return machinesOf(plugin, source.parse(plugin.options ?? strictObject({}), options ?? {}, [...path, "options"]));
  }
}
