// The types of number that state elimination runs on: doubles for speed, and fixed-point bigints for any precision.
// Exact fractions are a third type, in fractions/rationals.ts.

import { TINY } from '../graph/graph.js';

/** The operations that state elimination needs from a type of number. */
export interface Arithmetic<N> {
  readonly zero: N;
  add(a: N, b: N): N;
  multiply(a: N, b: N): N;
  divide(a: N, b: N): N;
  /** Returns whether a probability is too small to divide by. */
  vanishes(chance: N): boolean;
}

/** Arithmetic on JavaScript's double-precision numbers. */
export const DOUBLES: Arithmetic<number> = {
  zero: 0,
  add: (a, b) => a + b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  vanishes: (chance) => chance < TINY,
};

/** Numbers as bigints, with a fixed count of bits after the point. */
export interface FixedPoint extends Arithmetic<bigint> {
  readonly bits: bigint;
  /** Converts a finite number to fixed point, rounding down. */
  from(value: number): bigint;
  toNumber(this: void, value: bigint): number;
}

/** Creates fixed-point arithmetic with `precision` bits after the binary point. */
export function fixedPoint(precision: number): FixedPoint {
  const bits = BigInt(precision);
  return {
    bits,
    zero: 0n,
    add: (a, b) => a + b,
    multiply: (a, b) => (a * b) >> bits,
    divide: (a, b) => (a << bits) / b,
    vanishes: (chance) => chance === 0n,
    from(value) {
      let [whole, shift] = [value, bits];
      for (; !Number.isInteger(whole); shift -= 64n) whole *= 2 ** 64;
      return BigInt(whole) << shift;
    },
    toNumber(value) {
      const excess = Math.max(0, 4 * value.toString(16).length - 128);
      // The power of two is applied in two factors, since the whole power could overflow or underflow a double.
      const half = Math.floor((excess - precision) / 2);
      return Number(value >> BigInt(excess)) * 2 ** half * 2 ** (excess - precision - half);
    },
  };
}
