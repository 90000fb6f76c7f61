import { describe, expect, it } from 'vitest';
import { createRng, derive, roll, split } from '../index.js';

const d6 = (rng) => roll(rng, (dice) => dice.int(1, 6))[0];

/** Pearson's statistic for samples that should fall evenly into `cells`. */
function chiSquare(cells, count, sample) {
  const seen = new Map();
  for (let n = 0; n < count; n++) {
    const cell = String(sample(n));
    seen.set(cell, (seen.get(cell) ?? 0) + 1);
  }
  expect(seen.size).toBe(cells);
  return [...seen.values()].reduce((sum, times) => sum + (times - count / cells) ** 2 / (count / cells), 0);
}

describe('pairs of d6 are independent', () => {
  const parent = createRng(7);
  it.each([
    ['first and second roll', (n) => roll(createRng(n), (dice) => [dice.int(1, 6), dice.int(1, 6)])[0]],
    ['adjacent seeds', (n) => [d6(createRng(2 * n)), d6(createRng(2 * n + 1))]],
    ['split siblings', (n) => split(createRng(n)).map(d6)],
    ['parent and child', (n) => [d6(createRng(n)), d6(split(createRng(n))[0])]],
    ['adjacent keys', (n) => [d6(derive(parent, 2 * n)), d6(derive(parent, 2 * n + 1))]],
    ['adjacent string keys', (n) => [d6(derive(parent, `k${2 * n}`)), d6(derive(parent, `k${2 * n + 1}`))]],
  ])('%s', (_, pair) => {
    // With 35 degrees of freedom, 99.8% of fair samples fall between these.
    const statistic = chiSquare(36, 36_000, pair);
    expect(statistic).toBeGreaterThan(14.69);
    expect(statistic).toBeLessThan(66.62);
  });
});

it("has no short linear rule for a d6's parity", () => {
  // Berlekamp-Massey. An unmixed xoroshiro128+ has complexity 128; random bits have about half their length.
  const [bits] = roll(createRng(1), (dice) => Array.from({ length: 1000 }, () => dice.int(1, 6) % 2));
  let [rule, lastRule, length, gap] = [1n, 1n, 0, 1n];
  for (const [at, bit] of bits.entries()) {
    let miss = bit;
    for (let back = 1; back <= length; back++) miss ^= Number((rule >> BigInt(back)) & 1n) & bits[at - back];
    const before = rule;
    if (miss) rule ^= lastRule << gap;
    if (miss && 2 * length <= at) [lastRule, length, gap] = [before, at + 1 - length, 0n];
    gap++;
  }
  expect(length).toBeGreaterThan(480);
});

describe.each(['xoroshiro', 'python'])('with %s, each call draws as the manual says', (algorithm) => {
  const shuffled = (dice, items) => {
    for (let last = items.length - 1; last > 0; last--) {
      const other = dice.int(0, last);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  };
  it.each([
    ['chance', (dice) => dice.chance(3, 10), (dice) => dice.int(1, 10) > 7],
    ['a sure chance', (dice) => dice.chance(4, 4), (dice) => dice.int(1, 4) > 0],
    ['weighted', (dice) => dice.weighted([0, 2, 0, 3, 0]), (dice) => (dice.int(1, 5) <= 2 ? 1 : 3)],
    ['pick', (dice) => dice.pick(['a', 'b', 'c']), (dice) => 'abc'[dice.int(0, 2)]],
    ['sum', (dice) => dice.sum(2, 6), (dice) => dice.int(1, 6) + dice.int(1, 6)],
    [
      'shuffle',
      (dice) => dice.shuffle(Object.freeze(['a', 'b', 'c', 'd'])),
      (dice) => shuffled(dice, ['a', 'b', 'c', 'd']),
    ],
  ])('%s', (_, call, byHand) => {
    for (let seed = 0; seed < 40; seed++) {
      expect(roll(createRng(seed, { algorithm }), call)).toEqual(roll(createRng(seed, { algorithm }), byHand));
    }
  });
});

it.each([
  ['int', 6, 1],
  ['int', 1, 2.5],
  ['int', 1, undefined],
  ['int', -(2 ** 52), 2 ** 52],
  ['chance', 0.5, 1],
  ['chance', 3, 2],
  ['chance', 0, 0],
  ['weighted', [0, 0]],
  ['weighted', [2, -1]],
  ['weighted', [0.5, 0.5]],
  ['pick', []],
  ['sum', -1, 6],
  ['sum', 2, 0],
  ['shuffle', 'abc'],
])('dice.%s(%j, %j) throws', (kind, ...args) => {
  expect(() => roll(createRng(0), (dice) => dice[kind](...args))).toThrow(
    expect.objectContaining({ code: 'invalid-draw', message: expect.stringContaining(`dice.${kind} takes`) }),
  );
});
