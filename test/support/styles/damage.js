// What happens to a screenshot between the game and the reader. Like the styles beside it, it shares no code with a reader.
import sharp from "sharp";
import { box, picture } from "../pictures.js";

export const FONTS = ["inter", "roboto", "nunito"];
export const text = (words, x, y, size, fill, more) => ({
  kind: "text",
  text: String(words),
  x,
  y,
  size,
  fill,
  ...more,
});
export const line = (points, stroke, lineWidth) => ({
  kind: "path",
  points: points.map(([x, y]) => ({ x, y })),
  stroke,
  lineWidth,
});
export const range = (length) => Array.from({ length }, (_, i) => i);

function toast(random, area, { width }) {
  const [plate, ink] = random.pick([
    ["#323232", "#ffffff"],
    ["#f2f2f2", "#202020"],
    ["rgba(40,40,40,0.9)", "#ffffff"],
    ["#2e7d32", "#ffffff"],
  ]);
  const [long, tall] = [width * random.between(0.3, 0.55), width * random.between(0.06, 0.11)];
  const [x, y] = [area.x + random.between(-0.1, 0.6) * area.width, area.y + random.between(0, 0.9) * area.height];
  const said = random.pick(["", "Saved", "No connection", "3 new messages"]);
  return [
    box(x, y, long, tall, plate, tall * random.pick([0.15, 0.5])),
    text(said, x + long / 2, y + tall / 2, tall * 0.4, ink),
  ];
}

function notification(random, area, { width }) {
  const [y, tall] = [area.y + random.between(-0.1, 0.9) * area.height, width * random.between(0.12, 0.2)];
  const [plate, ink] = random.pick([
    ["#ffffff", "#333333"],
    ["#26282e", "#eeeeee"],
    ["#e4e8f4", "#333333"],
  ]);
  return [box(8, y, width - 16, tall, plate, 14), text("Dinner is ready", width * 0.3, y + tall / 2, tall * 0.22, ink)];
}

function hand(random, area, { width }) {
  const [x, y] = [area.x + random.between(0.1, 0.9) * area.width, area.y + random.between(0.1, 0.8) * area.height];
  const finger = [
    [x, y],
    [x + width * 0.1, y + width * 0.25],
  ];
  return [
    line(finger, "#8a5a3c", width * 0.085),
    line(finger, "#f0c09a", width * 0.075),
    box(x + width * 0.04, y + width * 0.17, width * 0.2, width * 0.2, "#f0c09a", width * 0.07),
  ];
}

const COVERS = { toast, notification, hand };
export const DAMAGES = ["none", ...Object.keys(COVERS), "cut", "jpeg", "small"];

/** A drawing is `{ shapes, options, area }`, with the puzzle in `area`. */
export async function damaged({ shapes, options, area }, damage, random) {
  const cover = COVERS[damage]?.(random, area, options) ?? [];
  const { width, height, data } = await picture([...shapes, ...cover], options);
  let image = sharp(data, { raw: { width, height, channels: 4 } });
  if (damage === "cut") {
    const kept = random.between(0.7, 0.93);
    const [right, bottom] = [area.x + area.width * kept, area.y + area.height * kept].map(Math.round);
    image = image.extract({
      left: 0,
      top: 0,
      ...(random.chance(0.5) ? { width: right, height } : { width, height: bottom }),
    });
  }
  if (damage === "small") image = image.resize(Math.round(width * random.between(0.55, 0.8)));
  if (damage === "jpeg") image = sharp(await image.jpeg({ quality: random.int(35, 60) }).toBuffer());
  const result = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: result.info.width, height: result.info.height, data: result.data };
}
