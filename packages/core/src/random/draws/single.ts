// The dice methods that draw a single value: `int`, `chance`, `weighted` and `pick`. Each has a `DrawKind`, and a
// function that checks the arguments and makes the `Call`.

import { badCall, type Call, type DrawKind, isBetween, isInteger } from '../call.js';

interface IntCall extends Call {
  readonly min: number;
  readonly max: number;
}

const INT: DrawKind<IntCall> = {
  name: 'int',
  show: ({ min, max }) => `${min}, ${max}`,
  roll: ({ min, max }, uniform) => uniform.int(min, max),
  count: ({ min, max }) => max - min + 1,
  branch: ({ min }, index) => min + index,
  fits: ({ min, max }, draw) => isBetween(draw, min, max),
};

export function intCall(min: number, max: number, label: string | undefined): IntCall {
  if (isInteger(min) && isInteger(max) && min <= max && isInteger(max - min + 1)) return { kind: INT, label, min, max };
  throw badCall(INT, [min, max], label, 'safe integers with min <= max, fewer than 2^53 apart');
}

interface ChanceCall extends Call {
  readonly n: number;
  readonly of: number;
}

const happens = ({ n, of }: ChanceCall, index: number): boolean => index === 1 || n === of;
const ways = (call: ChanceCall, index: number): number => (happens(call, index) ? call.n : call.of - call.n);

const CHANCE: DrawKind<ChanceCall> = {
  name: 'chance',
  show: ({ n, of }) => `${n}, ${of}`,
  roll: ({ n, of }, uniform) => uniform.int(1, of) > of - n,
  count: ({ n, of }) => (n === 0 || n === of ? 1 : 2),
  branch: happens,
  chance: (call, index) => ways(call, index) / call.of,
  fraction: (call, index) => [BigInt(ways(call, index)), BigInt(call.of)],
  fits: ({ n, of }, draw) => (draw === true && n > 0) || (draw === false && n < of),
};

export function chanceCall(n: number, of: number, label: string | undefined): ChanceCall {
  if (isInteger(n) && isInteger(of) && n >= 0 && n <= of && of >= 1) return { kind: CHANCE, label, n, of };
  throw badCall(CHANCE, [n, of], label, 'integers with 0 <= n <= of and of >= 1, such as chance(25, 100)');
}

interface WeightedCall extends Call {
  readonly weights: readonly number[];
  readonly total: number;
  /** The indices of the weights above 0, or `undefined` if every weight is above 0. */
  readonly possible: readonly number[] | undefined;
}

const branch = ({ possible }: WeightedCall, index: number): number => possible?.[index] ?? index;

const WEIGHTED: DrawKind<WeightedCall> = {
  name: 'weighted',
  show: ({ weights }) => `[${weights.join(', ')}]`,
  roll({ weights, total }, uniform) {
    let index = 0;
    for (let left = uniform.int(1, total); left > weights[index]!; index++) left -= weights[index]!;
    return index;
  },
  count: ({ weights, possible }) => (possible ?? weights).length,
  branch,
  chance: (call, index) => call.weights[branch(call, index)]! / call.total,
  fraction: (call, index) => [BigInt(call.weights[branch(call, index)]!), BigInt(call.total)],
  fits: ({ weights }, draw) => isInteger(draw) && weights[draw as number]! > 0,
};

export function weightedCall(given: readonly number[], label: string | undefined): WeightedCall {
  const weights = Array.isArray(given) ? [...(given as number[])] : [];
  let total = 0;
  for (const weight of weights) total += isInteger(weight) && weight >= 0 ? weight : NaN;
  if (!(isInteger(total) && total >= 1))
    throw badCall(WEIGHTED, [given], label, 'an array of integers from 0 up, at least one of them above 0');
  const possible = weights.includes(0) ? [...weights.keys()].filter((index) => weights[index]! > 0) : undefined;
  return { kind: WEIGHTED, label, weights, total, possible };
}

interface PickCall extends Call {
  readonly length: number;
}

const PICK: DrawKind<PickCall> = {
  name: 'pick',
  show: ({ length }) => `${length} items`,
  roll: ({ length }, uniform) => uniform.int(0, length - 1),
  count: ({ length }) => length,
  branch: (_, index) => index,
  fits: ({ length }, draw) => isBetween(draw, 0, length - 1),
};

export function pickCall(items: readonly unknown[], label: string | undefined): PickCall {
  if (Array.isArray(items) && items.length > 0) return { kind: PICK, label, length: items.length };
  throw badCall(PICK, [items], label, 'an array of one item or more');
}
