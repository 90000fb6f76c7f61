import { expect, it } from 'vitest';
import { estimatedPercent, exactPercent } from './percent.js';

it.each([
  [0, '0.0%'],
  [1e-12, '< 0.1%'],
  [0.653, '65.3%'],
  [0.99975, '99.9750%'],
  [1 - 1e-8, '99.9999%'],
  [1 - 1e-12, '> 99.9999%'],
  [1 - 2 ** -53, '> 99.9999%'],
  [1, '100.0%'],
])('shows an exact chance of %d as %s', (chance, shown) => {
  expect(exactPercent(chance)).toBe(shown);
});

it('rounds no estimate to a certainty', () => {
  expect([0, 1, 200, 399, 400].map((wins) => estimatedPercent(wins / 400))).toEqual([
    '≈ 0%',
    '≈ 1%',
    '≈ 50%',
    '≈ 99%',
    '≈ 100%',
  ]);
});
