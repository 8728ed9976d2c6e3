import { seededRandom } from "tapwright/practice";

export function randomLevel(seed, colours, capacity = 4, empty = 2) {
  const layers = seededRandom(seed).shuffled(Array.from({ length: colours * capacity }, (_, i) => `c${i % colours}`));
  return {
    capacity,
    tubes: Array.from({ length: colours + empty }, (_, i) => layers.slice(i * capacity, (i + 1) * capacity)),
  };
}
