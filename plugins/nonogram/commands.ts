import { once } from "node:events";
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import { BotError, type Flags, type PluginCommand, UsageError } from "tapwright";
import { readInput, refuseIfInput, render, servePage, writeWhole } from "tapwright/commands";
import { saveImage } from "tapwright/vision";
import { figuresOf } from "./engine/figures.ts";
import { WRITERS } from "./engine/formats/files.ts";
import {
  formatPuzzle,
  type GenerateOptions,
  type Grid,
  generate,
  type Puzzle,
  PuzzleError,
  parseGrid,
  puzzleFromGrid,
  puzzleFromPicture,
  solve,
  toSvg,
} from "./engine/index.ts";
import { playgroundPage } from "./playground/markup.ts";
import { puzzleInText } from "./solve.ts";

type Input = Parameters<PluginCommand["run"]>[0];

const SOLVE_SECONDS = 30;
/** A browser keeps saves by port, so a restart must have the same one. */
const USUAL_PORT = 7381;

async function loadPuzzle(file: string): Promise<Puzzle> {
  const source = await readInput(file);
  if ("frame" in source) return puzzleFromPicture(source.frame);
  const text = await source.text();
  return /^[#.\s]+$/.test(text) && text.includes("#") ? puzzleFromGrid(parseGrid(text)) : puzzleInText(text, file);
}

function saverFor(file: string): (puzzle: Puzzle, grid?: Grid) => Promise<void> {
  const format = extname(file).slice(1).toLowerCase();
  if (format === "svg") return (puzzle, grid) => writeWhole(file, toSvg(puzzle, grid));
  if (format === "png")
    return async (puzzle, grid) =>
      saveImage(await render({ ...figuresOf(puzzle, grid), scale: 1, font: "inter" }), file);
  if (Object.hasOwn(WRITERS, format))
    return (puzzle) => writeWhole(file, formatPuzzle(puzzle, format as keyof typeof WRITERS));
  throw new UsageError(
    `${file} names no format that can be written. End it with .non, .xml, .nin, .json, .svg or .png.`,
  );
}

export async function convert({ args: [from, to], flags }: Input): Promise<void> {
  refuseIfInput(to, [from]);
  const save = saverFor(to);
  const seconds = Number(flags.timeout ?? SOLVE_SECONDS);
  if (!(seconds > 0))
    throw new UsageError(`--timeout ${flags.timeout} is not a time. Give a number of seconds above 0.`);
  const puzzle = await loadPuzzle(from);
  await save(puzzle, flags.solved ? (puzzle.goal ?? solutionOf(puzzle, from, seconds)) : undefined);
}

function solutionOf(puzzle: Puzzle, file: string, seconds: number): Grid {
  const { solutions, grids } = solve(puzzle, { limit: 1, timeoutMs: seconds * 1000 });
  if (grids.length) return grids[0];
  if (solutions === 0) throw new BotError("no-solution", `${file} has no solution to draw. Leave out --solved.`);
  throw new BotError(
    "timeout",
    `${file} was not solved in ${seconds} s. Allow more with --timeout, or leave out --solved.`,
  );
}

function wholeNumber(flags: Flags, name: string, otherwise: number): number {
  if (flags[name] !== undefined && !/^\d{1,9}$/.test(String(flags[name])))
    throw new UsageError(`--${name} ${flags[name]} is not a whole number. Give one, such as 3.`);
  return Number(flags[name] ?? otherwise);
}

function generateOptions(flags: Flags): GenerateOptions {
  const [, width, height = width] = String(flags.size ?? 10).match(/^(\d+)(?:x(\d+))?$/i) ?? [];
  if (!width) throw new UsageError(`--size ${flags.size} is not a size. Write it as 15 or 20x15.`);
  const seed = wholeNumber(flags, "seed", Math.floor(Math.random() * 1e6));
  const options = {
    width: Number(width),
    height: Number(height),
    fill: Number(flags.fill ?? 0.55),
    colours: wholeNumber(flags, "colours", 1),
    seed,
    ambiguous: Boolean(flags.ambiguous),
  };
  try {
    generate({ ...options, ambiguous: true });
  } catch (error) {
    throw error instanceof PuzzleError ? new UsageError(error.message) : error;
  }
  return options;
}

/** In a thread, since one large puzzle can take minutes and Ctrl+C must not wait for it. */
async function generateEndlessly(options: GenerateOptions, signal: AbortSignal): Promise<void> {
  const thread = new Worker(new URL("./endless.js", import.meta.url), { workerData: options });
  signal.addEventListener("abort", () => thread.terminate());
  await once(thread.on("message", console.log), "exit");
}

export async function generateCommand({ flags, untilCancelled }: Input): Promise<void> {
  const options = generateOptions(flags);
  if (flags.endless) return generateEndlessly(options, untilCancelled());
  const save = typeof flags.out === "string" ? saverFor(flags.out) : undefined;
  const puzzle = generate(options);
  if (save) await save(puzzle);
  else process.stdout.write(formatPuzzle(puzzle));
}

export async function play({ args: [file], flags, untilCancelled }: Input): Promise<void> {
  const setup = {
    options: generateOptions(flags),
    puzzle: file ? formatPuzzle(await loadPuzzle(file), "json") : undefined,
    isSeedRandom: flags.seed === undefined || undefined,
  };
  const page = { html: playgroundPage(setup), scripts: new URL("./", import.meta.url), signal: untilCancelled() };
  await servePage({ ...page, port: wholeNumber(flags, "port", USUAL_PORT) }).catch((error: unknown) => {
    if (flags.port === undefined && error instanceof BotError && error.code === "cannot-listen") return servePage(page);
    throw error;
  });
}
