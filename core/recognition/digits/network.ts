import { BotError } from "../../base/errors.ts";
import { FEATURE_COUNT } from "./features.ts";

export const NOT_A_DIGIT = 10;
export const CLASS_COUNT = 11;

/** One hidden layer of rectified units. Each unit's weights end with its bias. */
export interface Network {
  units: number;
  hidden: Float32Array;
  output: Float32Array;
}

export function emptyNetwork(units: number): Network {
  return {
    units,
    hidden: new Float32Array(units * (FEATURE_COUNT + 1)),
    output: new Float32Array(CLASS_COUNT * (units + 1)),
  };
}

const active = new Int32Array(FEATURE_COUNT);

/** Most features are zero, so only the others are visited, for four units at a time. */
function hiddenLayer(weights: Float32Array, features: Float32Array, activity: Float32Array): void {
  const row = FEATURE_COUNT + 1;
  let count = 0;
  for (let i = 0; i < FEATURE_COUNT; i++) if (features[i] > 0) active[count++] = i;
  for (let unit = 0; unit < activity.length; unit += 4) {
    const first = unit * row;
    let a = weights[first + row - 1];
    let b = weights[first + 2 * row - 1];
    let c = weights[first + 3 * row - 1];
    let d = weights[first + 4 * row - 1];
    for (let k = 0; k < count; k++) {
      const at = first + active[k];
      const value = features[active[k]];
      a += weights[at] * value;
      b += weights[at + row] * value;
      c += weights[at + 2 * row] * value;
      d += weights[at + 3 * row] * value;
    }
    activity[unit] = Math.max(0, a);
    activity[unit + 1] = Math.max(0, b);
    activity[unit + 2] = Math.max(0, c);
    activity[unit + 3] = Math.max(0, d);
  }
}

/** The probability of each class. The hidden layer's values are left in `activity`. */
export function forward({ units, hidden, output }: Network, features: Float32Array, activity: Float32Array): number[] {
  hiddenLayer(hidden, features, activity);
  const scores: number[] = [];
  for (let kind = 0, at = 0; kind < CLASS_COUNT; kind++, at++) {
    let score = 0;
    for (let unit = 0; unit < units; unit++) score += output[at++] * activity[unit];
    scores.push(score + output[at]);
  }
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((a, b) => a + b);
  return odds.map((value) => value / total);
}

const MAGIC = "TWDG";
const FORMAT_VERSION = 1;
const HEADER_BYTES = 8;

export function encodeNetwork({ units, hidden, output }: Network): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(MAGIC);
  header.writeUInt16LE(FORMAT_VERSION, 4);
  header.writeUInt16LE(units, 6);
  return Buffer.concat([header, new Uint8Array(hidden.buffer), new Uint8Array(output.buffer)]);
}

export function decodeNetwork(bytes: Buffer, name: string): Network {
  const refuse = (why: string): BotError => new BotError("bad-model", `${name} ${why}. Make one with "npm run train".`);
  if (bytes.length < HEADER_BYTES || bytes.toString("latin1", 0, 4) !== MAGIC) throw refuse("is not a digit model");
  if (bytes.readUInt16LE(4) !== FORMAT_VERSION) throw refuse("is a digit model for a later Tapwright");
  const network = emptyNetwork(bytes.readUInt16LE(6));
  const split = HEADER_BYTES + network.hidden.byteLength;
  if (network.units % 4 || bytes.length !== split + network.output.byteLength) throw refuse("is cut short or damaged");
  new Uint8Array(network.hidden.buffer).set(bytes.subarray(HEADER_BYTES, split));
  new Uint8Array(network.output.buffer).set(bytes.subarray(split));
  return network;
}
