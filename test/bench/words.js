// text() on real screens of other games. MAA_NODE names a folder in which @maaxyz/maa-node is installed.

import { text } from "tapwright";
import { standardEyes } from "tapwright/testing";
import { crop, loadImage, median } from "tapwright/vision";
import { withPatch } from "#core/base/frame";
import { start } from "../support/cli.js";
import { has, labelsOf, shared } from "../support/machine.js";
import { ms } from "./timing.js";

const peakMb = () => Math.round(process.resourceUsage().maxRSS / 1024);

async function cpuMsOf(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The first label of each screen, in its own box or on the whole screen. */
function searches(inRegion) {
  return labelsOf("words")
    .filter(({ language }) => language !== "ja")
    .map(({ file, words }) => {
      const { text: phrase, box } = words.find(({ kind }) => kind === "label");
      return { file: shared("screens/words", file), phrase, region: inRegion ? box : undefined };
    });
}

async function ours(list, phraseOf = ({ phrase }) => phrase) {
  const [eyes, times] = [standardEyes(), []];
  let found = 0;
  for (const search of list) {
    const frame = await loadImage(search.file);
    const { x, y, width, height } = search.region ?? {};
    const shares = {
      x: x / frame.width,
      y: y / frame.height,
      width: width / frame.width,
      height: height / frame.height,
    };
    const wanted = text(phraseOf(search), { region: search.region && shares });
    times.push(await cpuMsOf(async () => (found += (await wanted.find(frame, eyes)).box ? 1 : 0)));
  }
  await eyes.ocr.close();
  return { times, found };
}

/** The median CPU of a search for an absent label, and of another once a band of the screen shows something else. */
async function secondLooks(list) {
  const [firsts, seconds] = [[], []];
  for (const { file } of list) {
    const [eyes, frame] = [standardEyes(), await loadImage(file)];
    const band = {
      x: 0,
      y: Math.round(frame.height * 0.15),
      width: frame.width,
      height: Math.round(frame.height / 10),
    };
    const changed = withPatch(frame, crop(frame, band), { x: 0, y: Math.round(frame.height * 0.6) });
    firsts.push(await cpuMsOf(() => text("Absent label").find(frame, eyes)));
    seconds.push(await cpuMsOf(() => text("Absent label").find(changed, eyes)));
    await eyes.ocr.close();
  }
  return [median(firsts), median(seconds)];
}

async function peer(list) {
  if (!process.env.MAA_NODE) return undefined;
  const { stdout } = await start(process.execPath, ["test/bench/maa.js", JSON.stringify(list)]).ended;
  // It logs each miss there too.
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

export default async function* () {
  if (!has.shared) return;
  const warm = ({ times, found }) => `${ms(median(times.slice(1)))}, ${found} of ${times.length} found`;
  const beside = (result, tell) => (result ? `MaaFramework ${tell(result)}` : "");
  const [screens, regions] = [searches(false), searches(true)];
  const [cold, theirs] = [await ours(screens.slice(0, 1), () => "Absent label"), await peer(screens)];
  yield [
    "text(), CPU of the first search that needs the model",
    ms(cold.times[0]),
    beside(theirs, ({ times }) => ms(times[0])),
  ];
  yield ["text() on a whole screen, warm, median CPU", warm(await ours(screens)), beside(theirs, warm)];
  const absent = await ours(screens, () => "Absent label");
  yield ["the same for a label that is not there", ms(median(absent.times)), beside(theirs, () => "the same as above")];
  const [first, second] = await secondLooks(screens);
  yield ["a second search for it, after a tenth of the screen has changed", ms(second), `the first ${ms(first)}`];
  yield ["text() in a region, warm, median CPU", warm(await ours(regions)), beside(await peer(regions), warm)];
  yield ["peak memory of those searches", `${peakMb()} MB`, beside(theirs, ({ peakMb }) => `${peakMb} MB`)];
}
