import fc from "fast-check";
import sharp from "sharp";
import { image } from "tapwright";
import { seededRandom } from "tapwright/practice";
import { standardEyes } from "tapwright/testing";
import { crop, loadImage } from "tapwright/vision";
import { describe, expect, test } from "vitest";
import { decodeImage } from "#core/vision/image-file";
import { has, shared } from "../support/machine.js";
import { box, picture, words } from "../support/pictures.js";

const eyes = standardEyes();
const grey = fc.integer({ min: 0, max: 255 }).map((level) => `rgb(${level} ${level} ${level})`);

async function damaged({ width, height, data }, { zoom = 1, quality = 100 }) {
  const scaled = sharp(data, { raw: { width, height, channels: 4 } }).resize(Math.round(width * zoom));
  return decodeImage(await scaled.jpeg({ quality }).toBuffer(), "a test picture");
}

test("an exact crop is found at every offset, whatever its border", async () => {
  const [place, border] = [fc.integer({ min: 0, max: 40 }), fc.integer({ min: 1, max: 6 })];
  const label = fc.constantFrom("", "Slot 28", "·");
  const property = fc.asyncProperty(
    place,
    place,
    border,
    grey,
    grey,
    label,
    async (x, y, thickness, ink, paper, label) => {
      const frame = await picture(
        [
          box(x, y, 226, 76, ink),
          box(x + thickness, y + thickness, 226 - 2 * thickness, 76 - 2 * thickness, "#2a6edc"),
          words(label, x + 113, y + 38, "#ffffff"),
        ],
        { width: 400, height: 200, paper },
      );
      fc.pre(ink !== "rgb(101 101 101)" && ink !== "rgb(102 102 102)");
      const found = await image(crop(frame, { x, y, width: 226, height: 76 })).find(frame, eyes);
      expect(found.box, found.why).toMatchObject({ x, y });
    },
  );
  await fc.assert(property, { numRuns: 60, seed: 1 });
});

test("an exact crop of noise is found", async () => {
  const random = seededRandom(1);
  const data = new Uint8Array(400 * 300 * 4).map((_, i) => (i % 4 === 3 ? 255 : random.int(0, 255)));
  const frame = { width: 400, height: 300, data };
  const found = await image(crop(frame, { x: 105, y: 55, width: 100, height: 100 })).find(frame, eyes);
  expect(found.box).toMatchObject({ x: 105, y: 55 });
});

describe.each([{}, { quality: 40 }, { zoom: 0.75, quality: 70 }, { zoom: 1.37, quality: 70 }])("with %j", (damage) => {
  const offer = (price, size) =>
    picture([
      box(147, 197, 306, 76, "#000000"),
      box(150, 200, 300, 70, "#2a6edc"),
      words(`Continue for ${price} coins`, 300, 235, "#ffffff", size),
    ]);
  const search = async (wanted, shown, size) => {
    const template = crop(await offer(wanted, size), { x: 147, y: 197, width: 306, height: 76 });
    return image(template, { scale: damage.zoom && "any" }).find(await damaged(await offer(shown, size), damage), eyes);
  };

  test.each([16, 26])("a button with print of %d px is found", async (size) => {
    expect((await search(10, 10, size)).why).toBeUndefined();
  });

  test.each([
    [20, 70, 26],
    [20, 70, 16],
    [30, 80, 26],
    [50, 60, 26],
  ])("a price of %d is not one of %d, at %d px", async (wanted, shown, size) => {
    expect((await search(wanted, shown, size)).why).toContain("differs in a small part");
  });
});

describe.skipIf(!has.shared)("of the reported pictures", () => {
  const find = async (template, screen) =>
    image(shared("faults", template)).find(await loadImage(shared("faults", screen)), eyes);

  test("the bordered button is found", async () => {
    expect((await find("bordered-template.png", "bordered-screen.png")).score).toBeCloseTo(1);
  });

  test("10 coins are not 70", async () => {
    expect((await find("coins-10-template.png", "coins-70-screen.png")).why).toContain("differs in a small part");
  });
});

test("a flat tab is found among others like it, at any scale, though it is not quite as it was cut out", async () => {
  const NAMES = ["All", "Buildings", "Jobs", "Upgrades", "Equipment", "Custom", "Max", "Story", "Loot", "Combat"];
  const property = fc.asyncProperty(fc.nat(59), fc.nat(6), fc.boolean(), async (wanted, shift, isExact) => {
    const placeOf = (i) => ({ x: 20 + shift + (i % 6) * 170, y: 40 + shift + Math.floor(i / 6) * 70 });
    const tabs = (ink) =>
      Array.from({ length: 60 }, (_, i) => {
        const { x, y } = placeOf(i);
        const label = i === wanted ? "Workers" : NAMES[i % NAMES.length];
        return [box(x, y + 20, 160, 24, "#999999"), words(label, x + 80, y + 32, ink, 12)];
      }).flat();
    const options = { width: 1100, height: 800, paper: "#555560" };
    const cut = { x: placeOf(wanted).x + 48, y: placeOf(wanted).y, width: 64, height: 64 };
    const template = crop(await picture(tabs("#ffffff"), options), cut);
    const frame = await picture(tabs(isExact ? "#ffffff" : "#fbfbfb"), options);
    expect((await image(template, { scale: "any" }).find(frame, eyes)).box).toEqual(cut);
  });
  await fc.assert(property, { seed: 26, numRuns: 8 });
});
