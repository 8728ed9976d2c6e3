import type { Action, Bot } from "./bot.ts";
import { describeAs } from "./outline.ts";
import { runMachine } from "./run-machine.ts";
import type { MachineOptions, NamedState, State } from "./state.ts";

/** A machine is an action, unless it cannot do without an input. `run` gives it one, and resolves to its output. */
export type Machine<Input = void, Output = void> = (undefined extends Input ? Action : unknown) & {
  run(bot: Bot, input: Input): Promise<Output>;
};

/** Looks at the screen, acts on the first state that it shows, and looks again, until a final state. */
export function machine<Seen extends Record<string, object>, Context = undefined, Input = void, Output = void>(
  name: string,
  states: { [Name in keyof Seen]: State<Seen[Name], NoInfer<keyof Seen & string>, NoInfer<Context>> },
  options: MachineOptions<Context, Input, Output> = {},
): Machine<Input, Output> {
  return machineOf(name, Object.entries<State>(states), options);
}

/** The same from a list, which keeps its order even where a name is a number. */
export function machineOf<Context, Input = void, Output = void>(
  name: string,
  states: NamedState[],
  options: MachineOptions<Context, Input, Output> = {},
): Machine<Input, Output> {
  async function run(bot: Bot, input: Input): Promise<Output> {
    const context = options.context?.(input) as Context;
    await runMachine(bot, { name, states, options, context });
    return options.output?.(context) as Output;
  }
  const action: Action = async (bot) => {
    await run(bot, undefined as Input);
  };
  describeAs(action, { kind: "machine", name, states, interrupts: Object.entries(options.interrupts ?? {}) });
  return Object.assign(action, { run });
}
