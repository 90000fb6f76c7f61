import { expect, it } from 'vitest';
import { hasMoved } from './recheck.js';

const reading = (value, margin) => ({
  value,
  lower: value - margin,
  upper: value + margin,
  method: margin > 0 ? ('simulated' as const) : ('exact' as const),
});

// Margins of 0.03 and 0.04 add up, in quadrature, to 0.05.
it.each([
  [0.549, false],
  [0.551, true],
  [0.451, false],
  [0.449, true],
])('judges a simulated move from 0.5 to %d', (value, moved) => {
  expect(hasMoved(reading(0.5, 0.03), reading(value, 0.04))).toBe(moved);
});

it('lets an exact figure move by a hundredth of itself', () => {
  expect([0.504, 0.506].map((value) => hasMoved(reading(0.5, 0), reading(value, 0)))).toEqual([false, true]);
});
