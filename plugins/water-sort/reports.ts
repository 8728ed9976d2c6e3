import { colorsNamed, parseHex } from "culori/fn";
import { centreOf, type Report, type Shape } from "tapwright";
import { fromHex, grown, luma, toHex } from "tapwright/vision";
import { capacityOf, HIDDEN, type Level, type Move, pourable, poured } from "./engine/level.ts";
import { difference } from "./reader/perception.ts";
import { type SeenLevel, slotOf } from "./reader/read-level.ts";

const EVERYDAY =
  "red maroon pink hotpink orange brown tan yellow olive lime green teal cyan skyblue dodgerblue blue navy purple violet magenta white grey black".split(
    " ",
  );
const usesColour = (): boolean => Boolean(process.env.FORCE_COLOR) || (process.stdout.isTTY && !process.env.NO_COLOR);
const cssColour = (name: string): string | undefined =>
  Object.hasOwn(colorsNamed, name)
    ? `#${colorsNamed[name as keyof typeof colorsNamed].toString(16).padStart(6, "0")}`
    : undefined;

function hexOf(name: string): string | undefined {
  const parsed = name.startsWith("#") ? parseHex(name) : undefined;
  return parsed
    ? toHex([parsed.r * 255, parsed.g * 255, parsed.b * 255])
    : cssColour(name.toLowerCase().replace(/[\s_-]/g, ""));
}

/** A colour that was read from pixels gets the nearest everyday name. */
function spoken(name: string): string {
  const hex = name.startsWith("#") && hexOf(name);
  const distance = (other: string): number => difference(fromHex(hex as string), fromHex(cssColour(other) as string));
  return hex ? EVERYDAY.reduce((best, other) => (distance(other) < distance(best) ? other : best)) : name;
}

function painted(text: string, name: string): string {
  const hex = usesColour() && hexOf(name);
  return hex ? `\x1b[48;2;${fromHex(hex).join(";")};${luma(fromHex(hex)) > 140 ? 30 : 97}m${text}\x1b[0m` : text;
}

/** The tubes standing in a row, numbered from 1. */
export function tubeRows(level: Level): string[] {
  const tallest = Math.max(...level.tubes.map((_, i) => capacityOf(level, i)));
  const layer = (name: string | undefined): string =>
    name === undefined ? " · " : painted(spoken(name).slice(0, 3).padEnd(3), name);
  const rows = Array.from({ length: tallest }, (_, down) =>
    level.tubes.map((tube) => layer(tube[tallest - 1 - down])).join(" "),
  );
  return [
    ...rows,
    level.tubes
      .map((_, i) =>
        String(i + 1)
          .padStart(2)
          .padEnd(3),
      )
      .join(" "),
  ];
}

export function moveLines(start: Level, moves: Move[]): string[] {
  let level = start;
  return moves.map((move, i) => {
    const [colour, amount] = [level.tubes[move[0]].at(-1) as string, pourable(level, move)];
    level = poured(level, move);
    return `${String(i + 1).padStart(3)}. tube ${String(move[0] + 1).padStart(2)} → ${String(move[1] + 1).padStart(2)}  ${painted(` ${spoken(colour)} `, colour)}${amount > 1 ? ` ×${amount}` : ""}`;
  });
}

/** Each tube's box, number and tap point, and beside each layer a swatch of the colour that it was read as. */
export function levelShapes(level: SeenLevel): Shape[] {
  return level.boxes.flatMap((box, i): Shape[] => {
    const size = box.width * 0.4;
    const label = { kind: "text", size, fill: "#ffffff", stroke: "#000000", lineWidth: size / 5, bold: true } as const;
    const swatches = level.tubes[i].map((name, layer): Shape => {
      const at = { x: box.x + box.width, y: centreOf(slotOf(level, i, layer)).y };
      return name === HIDDEN
        ? { ...label, text: "?", ...at }
        : {
            kind: "rect",
            ...grown({ ...at, width: 0, height: 0 }, size / 2.5),
            fill: name,
            stroke: "#000000",
            lineWidth: size / 10,
          };
    });
    const tap: Shape = {
      kind: "rect",
      ...grown({ ...centreOf(box), width: 0, height: 0 }, size / 4),
      radius: size,
      fill: "#e6007e",
      stroke: "#ffffff",
      lineWidth: size / 10,
    };
    return [
      { kind: "rect", ...box, stroke: "#e6007e", lineWidth: size / 12 },
      ...swatches,
      tap,
      { ...label, text: String(i + 1), x: centreOf(box).x, y: box.y - size * 0.6 },
    ];
  });
}

export function levelReport(level: SeenLevel): Report {
  const { capacity, tubes, boxes } = level;
  return {
    fields: { capacity, tubes, centres: boxes.map(centreOf).map(({ x, y }) => [Math.round(x), Math.round(y)]) },
    text: () =>
      [
        `${tubes.length} tubes of ${[...new Set([capacity].flat())].sort().join(" or ")} layers.`,
        ...tubeRows(level),
      ].join("\n"),
    drawing: () => ({ shapes: levelShapes(level) }),
  };
}
