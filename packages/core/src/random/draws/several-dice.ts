// `dice.sum` and `dice.pool`, which roll several dice at once. The order of the dice does not matter, so a call has one
// branch for each total or sorted roll, which is far fewer than rolling the dice one by one gives.

import { badCall, type Call, type DrawKind, isBetween, isInteger } from '../call.js';
import { binomial, exactBinomial, type Fraction, toNumber } from '../fraction.js';

interface SumCall extends Call {
  readonly count: number;
  readonly sides: number;
}

const SUM: DrawKind<SumCall> = {
  name: 'sum',
  show: ({ count, sides }) => `${count}, ${sides}`,
  roll({ count, sides }, uniform) {
    let total = 0;
    for (let die = 0; die < count; die++) total += uniform.int(1, sides);
    return total;
  },
  // Counting the ways to roll each total takes count × totals additions, so a larger roll is not enumerated.
  count: ({ count, sides }) => (count ** 2 * sides > 1e7 ? Infinity : count * (sides - 1) + 1),
  branch: ({ count }, index) => count + index,
  chance: ({ count, sides }, index) => distributionOfSum(count, sides).chances[index]!,
  fraction: ({ count, sides }, index) => distributionOfSum(count, sides).fractions[index]!,
  fits: ({ count, sides }, draw) => isBetween(draw, count, count * sides),
};

export function sumCall(count: number, sides: number, label: string | undefined): SumCall {
  if (isInteger(count) && isInteger(sides) && count >= 0 && sides >= 1 && isInteger(count * sides))
    return { kind: SUM, label, count, sides };
  throw badCall(SUM, [count, sides], label, 'integers with count >= 0 and sides >= 1');
}

/** The probability of each total of a roll, from the lowest total up. */
interface Totals {
  readonly fractions: readonly Fraction[];
  readonly chances: readonly number[];
}

const MAX_CACHED_SUMS = 256;
const knownTotals = new Map<number, Totals>();

/** Returns the distribution of the total of `count` dice, by convolving one die at a time. Results are cached. */
function distributionOfSum(count: number, sides: number): Totals {
  const key = sides * 2 ** 16 + count;
  const known = knownTotals.get(key);
  if (known) return known;

  let ways = [1n];
  for (let die = 0; die < count; die++) {
    // The ways to roll a total are the sum, over a sliding window, of the ways with one die fewer.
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
  if (knownTotals.size === MAX_CACHED_SUMS) knownTotals.clear();
  knownTotals.set(key, totals);
  return totals;
}

interface PoolCall extends Call {
  readonly count: number;
  readonly sides: number;
}

/**
 * Every distinct sorted roll of a pool, starting from all ones: their faces end to end, and the probability of each.
 */
interface Multisets {
  readonly faces: Int32Array;
  readonly chances: Float64Array;
}

const MAX_DICE = 1_000_000;

/**
 * The most faces that may be listed for one pool, which is also the most that the cache holds for all pools together.
 */
const MAX_FACES = 2e7;
const knownMultisets = new Map<number, Multisets>();
let facesCached = 0;

const countMultisets = ({ count, sides }: PoolCall): number => binomial(count + sides - 1, count);

function multisetsOf(call: PoolCall): Multisets {
  const key = call.sides * (MAX_DICE + 1) + call.count;
  const known = knownMultisets.get(key);
  if (known) return known;

  const listed = listMultisets(call);
  if ((facesCached += listed.faces.length) > MAX_FACES) {
    knownMultisets.clear();
    facesCached = listed.faces.length;
  }
  knownMultisets.set(key, listed);
  return listed;
}

function listMultisets(call: PoolCall): Multisets {
  const { count, sides } = call;
  const chances = new Float64Array(countMultisets(call));
  const faces = new Int32Array(chances.length * count);
  const roll = Array<number>(count).fill(1);
  for (let index = 0; index < chances.length; index++) {
    faces.set(roll, index * count);
    chances[index] = toNumber(fractionOf(roll, sides));
    // Raise the last die that can rise without passing the die before it, and reset the later dice to 1.
    let die = count - 1;
    while (die > 0 && roll[die] === roll[die - 1]) die--;
    roll[die]!++;
    roll.fill(1, die + 1);
  }
  return { faces, chances };
}

/** Returns the probability of a sorted roll: its multinomial coefficient, divided by the number of ordered rolls. */
function fractionOf(roll: readonly number[], sides: number): Fraction {
  let ways = 1n;
  for (let start = 0, end = 1; end <= roll.length; end++) {
    if (roll[end] === roll[start]) continue;
    ways *= exactBinomial(end, start);
    start = end;
  }
  return [ways, BigInt(sides) ** BigInt(roll.length)];
}

function multisetAt(call: PoolCall, index: number): number[] {
  const { faces } = multisetsOf(call);
  const roll: number[] = [];
  for (let die = 0; die < call.count; die++) roll.push(faces[index * call.count + die]!);
  return roll;
}

const POOL: DrawKind<PoolCall> = {
  name: 'pool',
  show: ({ count, sides }) => `${count}, ${sides}`,
  roll({ count, sides }, uniform) {
    const roll: number[] = [];
    while (roll.length < count) roll.push(uniform.int(1, sides));
    return roll.sort((a, b) => b - a);
  },
  count: (call) => (countMultisets(call) * call.count > MAX_FACES ? Infinity : countMultisets(call)),
  branch: multisetAt,
  chance: (call, index) => multisetsOf(call).chances[index]!,
  fraction: (call, index) => fractionOf(multisetAt(call, index), call.sides),
  fits: ({ count, sides }, draw) =>
    Array.isArray(draw) &&
    draw.length === count &&
    [...draw].every((face, die) => isBetween(face, 1, die === 0 ? sides : draw[die - 1])),
};

export function poolCall(count: number, sides: number, label: string | undefined): PoolCall {
  if (isBetween(count, 0, MAX_DICE) && isInteger(sides) && sides >= 1) return { kind: POOL, label, count, sides };
  throw badCall(POOL, [count, sides], label, `integers with 0 <= count <= ${MAX_DICE} and sides >= 1`);
}
