import { expect, it } from 'vitest';
import { gcd } from './rationals.js';

const euclid = (a, b) => (b === 0n ? a : euclid(b, a % b));

it("agrees with Euclid's algorithm on numbers of every size and sign", () => {
  const numbers = [0n, 1n, 5n, 19n, 20n, 33n, 34n, 41n, 200n].flatMap((n) => [
    n,
    3n ** n,
    6n ** n * 35n,
    7n ** n - 1n,
    2n ** (2n * n) - 1n,
  ]);
  for (const a of numbers) for (const b of numbers) expect(gcd(-a, b, () => {})).toBe(euclid(a, b));
});
