import sharp from "sharp";
import { image } from "tapwright";
import { render, standardEyes } from "tapwright/testing";
import { boundsAbove, crop, greyOf, loadImage, says } from "tapwright/vision";
import { describe, expect, test } from "vitest";
import { digitClassifier } from "#core/recognition/digits/classifier";
import { folderWith } from "../support/machine.js";
import { box, picture, sceneOf, words } from "../support/pictures.js";

const eyes = standardEyes();
const coin = (x, y, fill = "#e0a010") => [box(x, y, 60, 60, fill, 30), words("G", x + 30, y + 30, "#402000", 40)];
const corners = ({ matches }) => matches.map(({ box: { x, y } }) => [x, y]).sort();

describe("template matching", async () => {
  const frame = await picture([...coin(101, 203), ...coin(333, 517), ...coin(450, 77, "#10b0e0")]);
  const template = crop(frame, { x: 101, y: 203, width: 60, height: 60 });

  test("finds every match, but not the same shape in another colour", async () => {
    expect(corners(await eyes.matcher.match(frame, template, { all: true }))).toEqual([
      [101, 203],
      [333, 517],
    ]);
    expect((await eyes.matcher.match(frame, template, { all: true, colourTolerance: false })).matches).toHaveLength(3);
  });

  test("keeps to a region", async () => {
    expect(
      corners(await eyes.matcher.match(frame, template, { region: { x: 200, y: 400, width: 300, height: 300 } })),
    ).toEqual([[333, 517]]);
  });

  test.each([0.6, 1.37, 2])("finds it at %d times its size", async (scale) => {
    const { matches } = await eyes.matcher.match(await picture(coin(200, 300), { scale }), template, { scale: "any" });
    expect(Math.abs(matches[0].scale / scale - 1)).toBeLessThan(0.04);
    expect(Math.abs(matches[0].box.x - 200 * scale)).toBeLessThan(3);
  });

  test("ignores a template's transparent pixels", async () => {
    const cutOut = await render({ ...sceneOf([], { width: 60, height: 60 }), shapes: coin(0, 0) });
    expect(corners(await eyes.matcher.match(await picture(coin(240, 310), { paper: "#103020" }), cutOut))).toEqual([
      [240, 310],
    ]);
  });

  test("a miss gives the best score and where", async () => {
    expect((await image(template).find(await picture(coin(450, 77, "#10b0e0")), eyes)).why).toMatch(
      /best score is [01]\.\d\d at 450,77, with colours \d+ apart/,
    );
  });
});

test("a phrase is a whole line, and never another word or number", () => {
  const cases = [
    ["Daily Chalenges", "Daily Challenges"],
    ["LEVEL 22", "Level #"],
    ["Watch to continue", "Continue"],
    ["Challenge 22", "Challenge 23"],
  ];
  expect(cases.map(([line, phrase]) => says(line, phrase))).toEqual([false, true, false, false]);
});

describe("picture files", () => {
  const pixels = Buffer.from(
    [0, 0, 0, 255, 255, 255, 255, 255].flatMap((value) => Array(8).fill(value)).concat(Array(64).fill(255)),
  );
  const source = () =>
    sharp(pixels, { raw: { width: 8, height: 16, channels: 1 } }).resize(32, 64, { kernel: "nearest" });
  const bmp = () => {
    const rows = Buffer.alloc(32 * 64 * 3, 255).fill(0, 32 * 52 * 3);
    return Buffer.concat([
      Buffer.from("BM"),
      Buffer.from(
        Uint32Array.of(54 + rows.length, 0, 54, 40, 32, 64, 1 | (24 << 16), 0, rows.length, 0, 0, 0, 0).buffer,
      ),
      rows,
    ]);
  };

  test.each([
    ["a palette PNG", () => source().png({ palette: true }).toBuffer()],
    ["a 16-bit grey PNG", () => source().toColourspace("grey16").png().toBuffer()],
    ["a PNG whose white is clear", () => source().toColourspace("srgb").unflatten().png().toBuffer()],
    [
      "a progressive JPEG turned by EXIF",
      async () =>
        sharp(await source().png().toBuffer())
          .rotate(270)
          .withMetadata({ orientation: 6 })
          .jpeg({ progressive: true })
          .toBuffer(),
    ],
    ["a WebP", () => source().webp().toBuffer()],
    ["a BMP", bmp],
  ])("%s opens under any name", async (_, make) => {
    const { width, height, data } = await loadImage(folderWith({ "écran 1.txt": await make() })("écran 1.txt"));
    expect([width, height, data[4 * 40] < 20, data.at(-4) > 235, data.at(-1)]).toEqual([32, 64, true, true, 255]);
  });

  test("what is no picture, cut short or too large is refused by name", async () => {
    const huge = bmp();
    huge.writeInt32LE(3_000_000, 18);
    const path = folderWith({
      "a.png": "hello",
      "b.png": (await source().png().toBuffer()).subarray(0, 60),
      "c.bmp": huge,
    });
    const codes = await Promise.all(
      ["a.png", "b.png", "c.bmp", "d.png"].map((name) =>
        loadImage(path(name)).catch((error) => error.message.includes(name) && error.code),
      ),
    );
    expect(codes).toEqual(["not-an-image", "bad-image", "too-large", "not-found"]);
  });
});

test("a file that is no digit model says how to make one", () => {
  expect(() => digitClassifier(folderWith({ model: "hello there" })("model"))).toThrow(
    /not a digit model.*npm run train/,
  );
});

test.each([20, 32, 48])("a Minesweeper flag %i px high is no digit", async (side) => {
  const shape = (fill, corners) => ({
    kind: "path",
    closed: true,
    fill,
    points: corners.map(([x, y]) => ({ x: x * side, y: y * side })),
  });
  const pole = shape("#000000", [
    [0.6, 0.35],
    [0.6, 0.7],
    [0.8, 0.8],
    [0.25, 0.8],
    [0.55, 0.7],
    [0.55, 0.35],
  ]);
  const pennant = shape("#ff0000", [
    [0.6, 0.2],
    [0.6, 0.5],
    [0.2, 0.35],
  ]);
  const grey = greyOf(await picture([pole, pennant], { width: side, height: side }));
  const ink = { ...grey, data: grey.data.map((value) => 255 - value) };
  const [likeliest] = eyes.digits.classify(ink, boundsAbove(ink, { x: 0, y: 0, width: side, height: side }, 80));
  expect(likeliest.probability).toBeLessThan(0.05);
});
