import { existsSync } from "node:fs";
import { GlobalFonts, type SKRSContext2D } from "@napi-rs/canvas";
import { packagePath } from "../../core/base/files.ts";
import type { Random } from "../../core/base/random.ts";
import { NOT_A_DIGIT } from "../../core/recognition/digits/network.ts";

/** Open fonts from npm. The plain sans faces come twice because games and newspapers favour them. */
const FAMILIES =
  `inter roboto arimo open-sans inter roboto arimo libre-franklin dejavu-sans nunito lato montserrat noto-sans tinos
  source-sans-3 ubuntu poppins rubik oswald pt-sans pt-serif libre-franklin merriweather fira-sans roboto-condensed
  roboto-slab quicksand barlow dejavu-sans fredoka work-sans comic-neue roboto-mono libre-baskerville`.split(/\s+/);

/** Registers every face, and returns each family's faces by name. */
export function registerTrainingFonts(): string[][] {
  return FAMILIES.map((family) => {
    const faces = [300, 400, 400, 500, 600, 700, 800].flatMap((weight) => {
      const file = packagePath(`node_modules/@fontsource/${family}/files/${family}-latin-${weight}-normal.woff2`);
      const face = `${family}-w${weight}`;
      return existsSync(file) && (GlobalFonts.has(face) || GlobalFonts.registerFromPath(file, face)) ? [face] : [];
    });
    if (!faces.length) throw new Error(`The font ${family} is missing. Run "npm ci" in a checkout.`);
    return faces;
  });
}

type Draw = (context: SKRSContext2D, height: number, random: Random) => void;

function write(context: SKRSContext2D, text: string, x: number, y: number, height: number): void {
  context.fillText(text, x, y + height / 2);
}

const anyDigit = (random: Random): string => String(random.int(0, 9));

const touchingPair: Draw = (context, height, random) => {
  const [first, second] = [random.chance(0.5) ? "1" : anyDigit(random), anyDigit(random)];
  const spacing = random.between(0.85, 1.15) / 2;
  write(context, first, -context.measureText(second).width * spacing, 0, height);
  write(context, second, context.measureText(first).width * spacing, 0, height);
};

const stackedPair: Draw = (context, height, random) => {
  context.scale(0.75, 0.75);
  for (const side of [-0.56, 0.56]) write(context, anyDigit(random), 0, side * height, height);
};

const halfDigit: Draw = (context, height, random) => {
  context.beginPath();
  context.rect(random.pick([-height, 0]), -height, height, 2 * height);
  context.clip();
  write(context, random.pick([..."0025689"]), 0, 0, height);
};

const turnedDigit: Draw = (context, height, random) => {
  const quarters = random.pick([1, 2, 3]);
  context.rotate((quarters * Math.PI) / 2);
  write(context, random.pick([...(quarters === 2 ? "347" : "123456789")]), 0, 0, height);
};

const otherCharacter: Draw = (context, height, random) =>
  write(context, random.pick([..."acehkmnrtuvwxyACEFHKLMNPRUVWXY??×*+#%=<>"]), 0, 0, height);

const spokes: Draw = (context, height, random) => {
  const count = random.pick([2, 2, 3, 3, 4]);
  const turn = random.pick([0, Math.PI / 4, Math.PI / 2]);
  context.lineWidth = height * random.between(0.07, 0.2);
  context.beginPath();
  for (let i = 0; i < count; i++) {
    const [x, y] = [
      Math.cos(turn + (i * Math.PI) / count) * height * 0.6,
      Math.sin(turn + (i * Math.PI) / count) * height * 0.6,
    ];
    context.moveTo(x, y);
    context.lineTo(-x, -y);
  }
  context.stroke();
};

const blot: Draw = (context, height, random) => {
  if (random.chance(0.4)) write(context, anyDigit(random), 0, 0, height);
  const [width, tall] = [height * random.between(0.7, 1.3), height * random.between(0.8, 1.2)];
  context.beginPath();
  context.roundRect(-width / 2, -tall / 2, width, tall, height * random.between(0, 0.5));
  context.fill();
};

/** A pennant on a pole, perhaps on a foot, has the strokes of a 1. */
const flag: Draw = (context, height, random) => {
  const [pole, top, side] = [height * random.between(0.06, 0.16), -height / 2, random.chance(0.7) ? -1 : 1];
  const [reach, drop] = [height * random.between(0.42, 0.7), height * random.between(0.42, 0.62)];
  context.translate(-side * reach * 0.3, 0);
  context.fillRect(-pole / 2, top, pole, height);
  if (random.chance(0.7)) {
    const [width, tall] = [height * random.between(0.4, 0.9), height * random.between(0.08, 0.2)];
    context.fillRect(-width / 2 + side * reach * random.between(0, 0.3), -top - tall, width, tall);
    if (random.chance(0.5)) context.fillRect(-width / 4, -top - 1.6 * tall, width / 2, tall);
  }
  context.globalAlpha = random.between(0.6, 1);
  context.beginPath();
  context.moveTo(0, top);
  context.lineTo(side * reach, top + drop * random.between(0.35, 0.65));
  context.lineTo(0, top + drop);
  context.fill();
};

/** A play mark, a gem or a star. */
const polygon: Draw = (context, height, random) => {
  const corners = random.pick([3, 3, 4, 5, 10]);
  context.rotate(random.pick([0, Math.PI / 2, Math.PI, -Math.PI / 2]));
  context.beginPath();
  for (let i = 0; i < corners; i++) {
    const radius = height * (corners === 10 && i % 2 ? 0.25 : 0.58);
    context.lineTo(Math.cos((2 * Math.PI * i) / corners) * radius, Math.sin((2 * Math.PI * i) / corners) * radius);
  }
  context.fill();
};

const NON_DIGITS = [
  touchingPair,
  touchingPair,
  touchingPair,
  stackedPair,
  halfDigit,
  turnedDigit,
  turnedDigit,
  otherCharacter,
  otherCharacter,
  spokes,
  blot,
  flag,
  polygon,
];

/** Draws a digit, or something that a reader might take for one, round the origin. Returns its class. */
export function drawGlyph(context: SKRSContext2D, face: string, height: number, random: Random): number {
  context.font = `${(height / 0.72).toFixed(1)}px "${face}"`;
  context.textAlign = "center";
  const tilt = random.chance(0.4) ? 0.11 : 0.015;
  context.transform(random.between(0.8, 1.15), random.between(-tilt, tilt) / 2, random.between(-tilt, tilt), 1, 0, 0);
  if (random.chance(0.27)) {
    random.pick(NON_DIGITS)(context, height, random);
    return NOT_A_DIGIT;
  }
  const digit = random.int(0, 9);
  write(context, String(digit), 0, 0, height);
  return digit;
}
