// Trains the digit classifier on rendered fonts alone: npm run train -- [--out FILE] [--samples N] [--epochs N]
import { parseArgs } from "node:util";
import { writeWhole } from "../../core/base/files.ts";
import { seededRandom } from "../../core/base/random.ts";
import { SHIPPED_MODEL } from "../../core/recognition/digits/classifier.ts";
import { FEATURE_COUNT } from "../../core/recognition/digits/features.ts";
import { CLASS_COUNT, emptyNetwork, encodeNetwork, forward } from "../../core/recognition/digits/network.ts";
import { registerTrainingFonts } from "./glyphs.ts";
import { FEATURE_STEPS, renderSamples, type Sample } from "./samples.ts";

const UNITS = 192;
const FIRST_LEARNING_RATE = 0.012;
/** Keeps the runner-up digits' probabilities meaningful, since the readers repair by them. */
const LABEL_SMOOTHING = 0.002;

const { values: options } = parseArgs({
  options: {
    out: { type: "string", default: SHIPPED_MODEL },
    samples: { type: "string", default: "700000" },
    epochs: { type: "string", default: "8" },
  },
});
const random = seededRandom(1);
const network = emptyNetwork(UNITS);
const features = new Float32Array(FEATURE_COUNT);
const activity = new Float32Array(UNITS);
const blame = new Float32Array(UNITS);

function predict(sample: Sample): number[] {
  for (let i = 0; i < FEATURE_COUNT; i++) features[i] = sample.features[i] / FEATURE_STEPS;
  return forward(network, features, activity);
}

/** One step of gradient descent on the cross-entropy. */
function learn(sample: Sample, rate: number): void {
  const { hidden, output } = network;
  const probabilities = predict(sample);
  blame.fill(0);
  for (let kind = 0, at = 0; kind < CLASS_COUNT; kind++, at++) {
    const wanted = (kind === sample.kind ? 1 - LABEL_SMOOTHING : 0) + LABEL_SMOOTHING / CLASS_COUNT;
    const step = rate * (probabilities[kind] - wanted);
    for (let unit = 0; unit < UNITS; unit++, at++) {
      blame[unit] += step * output[at];
      output[at] -= step * activity[unit];
    }
    output[at] -= step;
  }
  for (let unit = 0; unit < UNITS; unit++) {
    if (activity[unit] === 0) continue;
    const [at, step] = [unit * (FEATURE_COUNT + 1), blame[unit]];
    for (let i = 0; i < FEATURE_COUNT; i++) hidden[at + i] -= step * features[i];
    hidden[at + FEATURE_COUNT] -= step;
  }
}

function isRight(sample: Sample): boolean {
  const probabilities = predict(sample);
  return probabilities[sample.kind] === Math.max(...probabilities);
}

const families = registerTrainingFonts();
const samples: Sample[] = [];
while (samples.length < Number(options.samples)) samples.push(...(await renderSamples(families, random)));
const heldOut = samples.splice(0, Math.ceil(samples.length / 50));
for (const weights of [network.hidden, network.output])
  for (let i = 0; i < weights.length; i++) weights[i] = random.between(-0.1, 0.1);

const epochs = Number(options.epochs);
for (let epoch = 0; epoch < epochs; epoch++) {
  for (const [i, sample] of random.shuffled(samples).entries())
    learn(sample, FIRST_LEARNING_RATE * (1 - (epoch + i / samples.length) / epochs));
  console.log(
    `epoch ${epoch + 1}: ${((100 * heldOut.filter(isRight).length) / heldOut.length).toFixed(2)}% of ${heldOut.length} held-out glyphs right`,
  );
}
await writeWhole(options.out, encodeNetwork(network));
