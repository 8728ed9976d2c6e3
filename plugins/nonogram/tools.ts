import type { PluginCommand, PluginTools } from "tapwright";
import { solveInput } from "./solve.ts";

const lazily =
  (name: "convert" | "generateCommand" | "play"): PluginCommand["run"] =>
  async (input) =>
    (await import("./commands.ts"))[name](input);

const PUZZLE_FLAGS = [
  { flag: "--size <WxH>", description: "such as 15 or 20x15 (default: 10)" },
  { flag: "--fill <share>", description: "the share of filled cells (default: 0.55)" },
  { flag: "--colours <count>", description: "not counting the background (default: 1)" },
  { flag: "--seed <number>", description: "the same seed gives the same puzzle" },
  { flag: "--ambiguous", description: "reveal no cells; the solver gets a hint each time it stalls" },
];

const tools: PluginTools = {
  read: async (frame, eyes) => (await import("./read.ts")).readScreen(frame, eyes),
  solve: solveInput,
  solveFlags: [
    {
      flag: "--explain <level>",
      description: "tell each step on stderr: 1 guesses, 2 deductions, 3 everything",
      choices: ["1", "2", "3"],
    },
    { flag: "--grade", description: "say how hard it is for a person" },
  ],
  commands: {
    convert: {
      description: "write a puzzle file, a text grid or pixel art as .non, .xml, .nin, .json, .svg or .png",
      arguments: "<from> <to>",
      flags: [
        { flag: "--solved", description: "draw the solution in a .svg or .png" },
        { flag: "--timeout <seconds>", description: "the time allowed for solving (default: 30)" },
      ],
      run: lazily("convert"),
    },
    generate: {
      description: "make a random puzzle with one solution",
      flags: [
        ...PUZZLE_FLAGS,
        { flag: "--out <file>", description: "save it, in the format that the name says (default: .non on stdout)" },
        { flag: "--endless", description: "generate and solve until stopped, printing time and hints" },
      ],
      run: lazily("generateCommand"),
    },
    play: {
      description: "play in the browser",
      arguments: "[file]",
      flags: [...PUZZLE_FLAGS, { flag: "--port <port>", description: "default: 7381, or else any free one" }],
      run: lazily("play"),
    },
  },
};

export default tools;
