import { badCall, type Call, type DrawKind, isInteger } from '../call.js';

interface WeightedCall extends Call {
  readonly weights: readonly number[];
  readonly total: number;
  /** The indices of the weights above 0, if some weight is 0. */
  readonly possible: readonly number[] | undefined;
}

const branch = ({ possible }: WeightedCall, index: number): number => possible?.[index] ?? index;

const kind: DrawKind<WeightedCall> = {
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
    throw badCall(kind, [given], label, 'an array of integers from 0 up, at least one of them above 0');
  const possible = weights.includes(0) ? [...weights.keys()].filter((index) => weights[index]! > 0) : undefined;
  return { kind, label, weights, total, possible };
}
