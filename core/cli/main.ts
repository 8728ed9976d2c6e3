import { Command, CommanderError, InvalidArgumentError } from "commander";
import { BotError, codeOf, messageOf, UsageError } from "../base/errors.ts";
import { OWN_MANIFEST } from "../base/manifest.ts";
import { EXIT, failForOutput } from "./exit.ts";
import { printable } from "./printable.ts";

// biome-ignore lint/suspicious/noExplicitAny: each command's file types its own arguments
type Handler = (...args: any[]) => Promise<number>;

/** A command's code loads only when it runs, so that help and small jobs start at once. */
function lazily(load: () => Promise<{ default: Handler }>): (...args: unknown[]) => Promise<void> {
  return async (...args) => {
    process.exitCode = await (await load()).default(...args);
  };
}

function numberWhere(holds: (value: number) => boolean, expected: string): (text: string) => number {
  return (text) => {
    if (!text.trim() || !holds(Number(text))) throw new InvalidArgumentError(`Give ${expected}.`);
    return Number(text);
  };
}

const count = numberWhere((value) => Number.isSafeInteger(value) && value > 0, "a whole number above 0");
const seconds = numberWhere((value) => value > 0 && value < 2e6, "a number of seconds above 0");
const port = numberWhere((value) => Number.isInteger(value) && value >= 0 && value < 65536, "a port from 0 to 65535");
const seed = numberWhere((value) => Number.isInteger(value) && value >= 0 && value < 1e9, "a whole number");
const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const program = new Command("bot")
  .description("Bots that play games from the screen.")
  .version(OWN_MANIFEST.version)
  .exitOverride()
  .addHelpText(
    "after",
    '\nA plugin may add commands of its own: see "bot nonogram --help".\nTry: bot run nonogram-daily --target practice --count 3',
  );

program
  .command("run")
  .description("play a game as a profile says")
  .argument("<profile>", "a YAML file, a shipped profile's name, or - for stdin")
  .option(
    "--target <target>",
    "window:<title>, adb[:<serial>|:all], browser:<url>, tab:<site>, vnc:<host>:<port>, practice[:<seed>] or replay:<trace>; may repeat",
    collect,
  )
  .option("--count <wins>", "stop after this many boards or levels", count)
  .option("--set <key=value>", "change a key of the profile, or an option of its plugin; may repeat", collect)
  .option("--dry-run", "show the next gestures without making them")
  .option("--trace <file>", "record frames and events")
  .option("--every", "stay up, and run each time that the profile's `every` falls due")
  .option("--chore <name>", "play only this chore of a routine; may repeat", collect)
  .option("--from-start", "play an unfinished chore from its first step, purchases included")
  .option("--ui", "watch in the dashboard")
  .option("--json", "print events as JSON lines")
  .action(lazily(() => import("./run.ts")));

program
  .command("do")
  .description("make steps on a game, with no profile")
  .argument("<steps>", "one step or a list, in YAML or JSON, such as 'tap: Shop'")
  .requiredOption("--target <target>", "as for run", collect)
  .option("--set <key=value>", "as for run; may repeat", collect)
  .option("--dry-run", "show the first gesture without making it")
  .option("--json", "print events as JSON lines")
  .action(lazily(() => import("./do.ts")));

program
  .command("mcp")
  .description("let an AI agent play and record, as a Model Context Protocol server on stdio")
  .option("--target <target>", "the only target that it may open; may repeat", collect)
  .option("--trust <profile>", "a profile that may run code and read the environment; may repeat", collect)
  .option("--set <key=value>", "as for run; may repeat", collect)
  .option("--allow-real-money", "let its steps say spendRealMoney")
  .option("--allow-adverts", "let its steps say watchAdvert")
  .action(lazily(() => import("./mcp.ts")));

program
  .command("history")
  .description("list each run of each chore, with its outcome and log")
  .argument("[profile]", "default: all")
  .option("--json", "print a JSON line for each run")
  .action(lazily(() => import("./history.ts")));

program
  .command("read")
  .description("say what a plugin sees in screenshots")
  .argument("<plugin>")
  .argument("<image...>")
  .option("--annotate <file>", "draw what was seen on a copy of the picture")
  .option("--model <file>", "another digit model")
  .option("--json", "print a JSON line for each picture")
  .action(lazily(() => import("./read.ts")));

const solve = program
  .command("solve")
  .description("solve puzzles from files or pictures")
  .argument("<plugin>")
  .argument("<file...>")
  .option("--timeout <seconds>", "the time allowed for each puzzle", seconds)
  .option("--out <file>", "draw the answer as a picture")
  .option("--model <file>", "another digit model")
  .option("--json", "print a JSON line for each puzzle")
  .action(lazily(() => import("./solve.ts")));

program
  .command("look")
  .description("list what is on a screen, with a locator for each thing")
  .argument("[picture]")
  .option("--target <target>", "look at a game in place of a picture")
  .option("--language <code>", "as in a profile")
  .option("--annotate <file>", "draw what was seen on a copy of the picture")
  .option("--json", "print a JSON line for each panel and element")
  .action(lazily(() => import("./look.ts")));

program
  .command("targets")
  .description("list windows and devices")
  .option("--json", "print JSON lines")
  .action(lazily(() => import("./targets.ts")));

program
  .command("browser")
  .description("start a browser of your own to sign in to, whose tabs a bot can play in")
  .argument("[url]")
  .option("--json", "print its process and its folder as JSON")
  .action(lazily(() => import("./browser.ts")));

program
  .command("doctor")
  .description("check this machine, and time a capture from a target")
  .option("--target <target>", "the target to capture from")
  .option("--out <file>", "save the captured frame")
  .option("--report [file]", "save versions, timings and the device's replies, for a bug report")
  .option("--with-frame", "put the captured frame in the report too")
  .option("--json", "print JSON lines")
  .action(lazily(() => import("./doctor.ts")));

program
  .command("practice")
  .description("serve a plugin's practice game as a page")
  .argument("<plugin>")
  .option("--seed <number>", "chooses the looks, puzzles and surprises", seed, 1)
  .option("--calm", "no surprises")
  .option("--title <text>", "the page's title")
  .option("--port <port>", "default: any free one", port)
  .option("--json", "print the address and the score as JSON lines")
  .action(lazily(() => import("./practice.ts")));

program
  .command("serve")
  .description("offer read and solve over HTTP, with a page to drop a photo on")
  .option("--host <address>", "beyond loopback, a token is required", "127.0.0.1")
  .option("--port <port>", "0 takes any free one", port, 8417)
  .option("--plugin <package or file>", "offer this plugin too; may repeat", collect)
  .option("--timeout <seconds>", "each request's deadline", seconds, 30)
  .option("--queue <requests>", "how many may wait for a worker", count, 100)
  .option("--json", "print the address as JSON")
  .action(lazily(() => import("./serve.ts")));

program
  .command("ui")
  .description("open the dashboard, inspector and trace viewer")
  .argument("[file]", "a trace or a screenshot to open")
  .option("--port <port>", "default: any free one", port)
  .option("--json", "print the address as JSON")
  .action(lazily(() => import("./ui.ts")));

program
  .command("record")
  .description("play a game in the dashboard, and save what you do as a bot")
  .argument("[profile]", "a saved chore to change")
  .option("--chore <name>", "which chore of a routine")
  .option("--target <target>", "as for run; practice is a small idle game")
  .option("--set <key=value>", "a key of the profile, such as device.browser.width=1280; may repeat", collect)
  .option("--port <port>", "default: any free one", port)
  .option("--json", "print the address as JSON")
  .action(lazily(() => import("./record.ts")));

program
  .command("new")
  .description("start a project for your own game")
  .argument("<name>", "the folder to make")
  .action(lazily(() => import("./new.ts")));

program
  .command("check")
  .description("find what is wrong or unreachable in a profile")
  .argument("<profile>")
  .option("--set <key=value>", "as for run", collect)
  .action(lazily(() => import("./check.ts")));

program
  .command("graph")
  .description("print a profile's machines as Mermaid")
  .argument("<profile>")
  .option("--set <key=value>", "as for run", collect)
  .action(lazily(() => import("./graph.ts")));

program
  .command("schema")
  .description("print the JSON Schema of profiles, for an editor")
  .argument("[plugin...]", "default: the built-in ones")
  .action(lazily(() => import("./schema.ts")));

async function main(args: string[]): Promise<void> {
  const [first] = args;
  if (first === "solve") await (await import("./plugin-commands.ts")).addSolveFlags(solve, args);
  else if (
    first &&
    !first.startsWith("-") &&
    first !== "help" &&
    !program.commands.some((command) => command.name() === first)
  ) {
    await (await import("./plugin-commands.ts")).addPluginCommands(program, first);
  }
  await program.parseAsync(args, { from: "user" });
}

// A reader that has had enough, such as `head`, is no error of ours.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE" && stream === process.stdout) {
      console.error(`Cannot write the output (${codeOf(error)}). Check that its disk has room.`);
      failForOutput();
    }
    if (!process.emit("SIGTERM")) process.exit(codeOf(error) === "EPIPE" ? EXIT.cancelled : EXIT.failed);
  });
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  else {
    console.error(error instanceof BotError || !process.env.TAPWRIGHT_DEBUG ? printable(messageOf(error)) : error);
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failed;
  }
}
