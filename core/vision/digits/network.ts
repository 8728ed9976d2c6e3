import { BotError } from "../../errors.ts";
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

/** The probability of each class. The hidden layer's values are left in `activity`. */
export function forward({ units, hidden, output }: Network, features: Float32Array, activity: Float32Array): number[] {
  for (let unit = 0, at = 0; unit < units; unit++, at++) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let i = 0; i < FEATURE_COUNT; i += 4, at += 4) {
      a += hidden[at] * features[i];
      b += hidden[at + 1] * features[i + 1];
      c += hidden[at + 2] * features[i + 2];
      d += hidden[at + 3] * features[i + 3];
    }
    activity[unit] = Math.max(0, a + b + c + d + hidden[at]);
  }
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
  if (bytes.length !== split + network.output.byteLength) throw refuse("is cut short or damaged");
  new Uint8Array(network.hidden.buffer).set(bytes.subarray(HEADER_BYTES, split));
  new Uint8Array(network.output.buffer).set(bytes.subarray(split));
  return network;
}
