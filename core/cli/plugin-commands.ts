import { type Command, Option } from "commander";
import { isPath } from "../base/files.ts";
import { builtInPlugins, loadTools } from "../plugin/load.ts";
import type { Flag } from "../plugin/plugin.ts";
import { cancellation, EXIT, withStdoutOnStderr } from "./exit.ts";

function addFlags(command: Command, flags: readonly Flag[] = []): void {
  for (const { flag, description, choices } of flags) {
    const option = new Option(flag, description);
    command.addOption(choices ? option.choices(choices) : option);
  }
}

/** The plugin's own flags must be known before the line is parsed. */
export async function addSolveFlags(solve: Command, args: string[]): Promise<void> {
  const name = args.find((arg) => builtInPlugins().includes(arg)) ?? args[1];
  if (name && !name.startsWith("-")) addFlags(solve, (await withStdoutOnStderr(() => loadTools(name, "."))).solveFlags);
}

/** Only reached for a word that is no core command, so a plugin can never take one's name. */
export async function addPluginCommands(program: Command, name: string): Promise<void> {
  const tools = await loadTools(name, ".").catch((error: unknown) => {
    if (isPath(name)) throw error;
  });
  if (!tools) return;
  const group = program
    .command(name)
    .description(tools.commands ? `the ${name} plugin's commands` : `the ${name} plugin has no commands of its own`);
  if (!tools.commands) group.action(() => group.help({ error: true }));
  for (const [word, { description, arguments: names, flags, run }] of Object.entries(tools.commands ?? {})) {
    const command = group.command(word).description(description);
    if (names) command.arguments(names);
    addFlags(command, flags);
    command.action(async () => {
      let signal: AbortSignal | undefined;
      const untilCancelled = (): AbortSignal => {
        signal ??= cancellation();
        return signal;
      };
      await run({ args: command.args, flags: command.opts(), untilCancelled });
      if (signal?.aborted) process.exitCode = EXIT.cancelled;
    });
  }
}
