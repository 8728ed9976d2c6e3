import { centreOf, type Report, type Shape } from "tapwright";
import { fromHex, grown, luma } from "tapwright/vision";
import { type ColourName, namesFor } from "./colour-names.ts";
import { capacityOf, HIDDEN, type Level, type Move, pourable, poured } from "./engine/level.ts";
import { type SeenLevel, slotOf } from "./reader/read-level.ts";

const usesColour = (): boolean => Boolean(process.env.FORCE_COLOR) || (process.stdout.isTTY && !process.env.NO_COLOR);

function painted(text: string, { hex }: ColourName): string {
  return hex && usesColour()
    ? `\x1b[48;2;${fromHex(hex).join(";")};${luma(fromHex(hex)) > 140 ? 30 : 97}m${text}\x1b[0m`
    : text;
}

/** The colour of each word that the level's text uses for one. */
export function legendOf({ tubes }: Level): Record<string, string> {
  const named = [...namesFor(tubes.flat()).values()];
  return Object.fromEntries(
    named.flatMap(({ name, short, hex }) =>
      hex
        ? [
            [name, hex],
            [short, hex],
          ]
        : [],
    ),
  );
}

/** The tubes standing in a row, numbered from 1. */
export function tubeRows(level: Level): string[] {
  const tallest = Math.max(...level.tubes.map((_, i) => capacityOf(level, i)));
  const names = namesFor(level.tubes.flat());
  const layer = (colour: string | undefined): string => {
    const name = names.get(colour as string);
    return name ? painted(name.short.padEnd(3), name) : " · ";
  };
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
  const names = namesFor(start.tubes.flat());
  let level = start;
  return moves.map((move, i) => {
    const [colour, amount] = [names.get(level.tubes[move[0]].at(-1) as string) as ColourName, pourable(level, move)];
    level = poured(level, move);
    return `${String(i + 1).padStart(3)}. tube ${String(move[0] + 1).padStart(2)} → ${String(move[1] + 1).padStart(2)}  ${painted(` ${colour.name} `, colour)}${amount > 1 ? ` ×${amount}` : ""}`;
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
