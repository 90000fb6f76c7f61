import { TINY } from '../graph/graph.js';

/** A kind of number that elimination can work in. */
export interface Arithmetic<N> {
  readonly zero: N;
  add(a: N, b: N): N;
  multiply(a: N, b: N): N;
  divide(a: N, b: N): N;
  /** Whether a chance is too small to divide by. */
  vanishes(chance: N): boolean;
}

/** Ordinary numbers. */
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
  /** Rounds down. */
  from(value: number): bigint;
  toNumber(this: void, value: bigint): number;
}

/** Fixed-point arithmetic with that many bits after the point. */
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
      // In two factors, since one could be too small or too large for a number.
      const half = Math.floor((excess - precision) / 2);
      return Number(value >> BigInt(excess)) * 2 ** half * 2 ** (excess - precision - half);
    },
  };
}
