export function nameOfCell(cell: number): string {
  return `row ${Math.floor(cell / 9) + 1}, column ${(cell % 9) + 1}`;
}

const boxOf = (cell: number): number => Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3);

/** Two cells that share a row, column or box and hold the same digit. */
export function clashIn(givens: string): [number, number] | undefined {
  for (let second = 1; second < 81; second++) {
    for (let first = 0; first < second && givens[second] !== "0"; first++) {
      const arePeers =
        first % 9 === second % 9 || Math.floor(first / 9) === Math.floor(second / 9) || boxOf(first) === boxOf(second);
      if (arePeers && givens[first] === givens[second]) return [first, second];
    }
  }
  return undefined;
}

export function describeClash(givens: string, [first, second]: [number, number]): string {
  return `${nameOfCell(first)} and ${nameOfCell(second)} both hold a ${givens[first]}`;
}
