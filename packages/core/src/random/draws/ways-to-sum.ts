import { type Fraction, toNumber } from '../fraction.js';

/** The chance of each total, from the lowest up. */
export interface Totals {
  readonly fractions: readonly Fraction[];
  readonly chances: readonly number[];
}

const MAX_REMEMBERED = 256;
const remembered = new Map<number, Totals>();

export function waysToSum(count: number, sides: number): Totals {
  const key = sides * 2 ** 16 + count;
  const known = remembered.get(key);
  if (known) return known;

  let ways = [1n];
  for (let die = 0; die < count; die++) {
    // A total's ways are the sum of a sliding window of the ways with one die fewer.
    const fewer = ways;
    let window = 0n;
    ways = Array.from(
      { length: fewer.length + sides - 1 },
      (_, at) => (window += (fewer[at] ?? 0n) - (fewer[at - sides] ?? 0n)),
    );
  }
  const all = BigInt(sides) ** BigInt(count);
  const fractions = ways.map((some): Fraction => [some, all]);
  const totals = { fractions, chances: fractions.map(toNumber) };
  if (remembered.size === MAX_REMEMBERED) remembered.clear();
  remembered.set(key, totals);
  return totals;
}
