// `dice.shuffle`, whose result is a permutation of the items' indices. A shuffle of n items has n! branches.

import { badCall, type Call, type DrawKind } from '../call.js';

interface ShuffleCall extends Call {
  readonly length: number;
}

const inOrder = (length: number): number[] => Array.from({ length }, (_, index) => index);

function factorial(n: number): number {
  let product = 1;
  for (let factor = 2; factor <= n && product < Infinity; factor++) product *= factor;
  return product;
}

const SHUFFLE: DrawKind<ShuffleCall> = {
  name: 'shuffle',
  show: ({ length }) => `${length} items`,
  // This is the Fisher-Yates shuffle, in Durstenfeld's form (1964).
  roll({ length }, uniform) {
    const order = inOrder(length);
    for (let last = length - 1; last > 0; last--) {
      const other = uniform.int(0, last);
      [order[last], order[other]] = [order[other]!, order[last]!];
    }
    return order;
  },
  count: ({ length }) => factorial(length),
  // A rank's digits in the factorial number system (its Lehmer code) say which remaining index comes next.
  branch({ length }, rank) {
    const left = inOrder(length);
    return inOrder(length).map(() => left.splice(Math.floor(rank / factorial(left.length - 1)) % left.length, 1)[0]!);
  },
  fits: ({ length }, draw) =>
    Array.isArray(draw) && draw.length === length && [...draw].sort((a, b) => a - b).every((index, at) => index === at),
  extreme: ({ length }, high) => (high ? inOrder(length).reverse() : inOrder(length)),
};

export function shuffleCall(items: readonly unknown[], label: string | undefined): ShuffleCall {
  if (Array.isArray(items)) return { kind: SHUFFLE, label, length: items.length };
  throw badCall(SHUFFLE, [items], label, 'an array');
}
