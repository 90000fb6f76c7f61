import type { Fraction } from '../../../random/fraction.js';
import type { Arithmetic } from '../solve/arithmetic.js';
import { gcd } from './gcd.js';
import { MOST, pastLimit } from './limits.js';

export const ZERO: Fraction = [0n, 1n];
export const ONE: Fraction = [1n, 1n];

/** What a step of arithmetic costs besides the length of its numbers, in words. */
const OVERHEAD = 40;

/** Arithmetic with no rounding. It takes and gives fractions in lowest terms, and throws once it has done too much work. */
export interface Rationals extends Arithmetic<Fraction> {
  subtract(a: Fraction, b: Fraction): Fraction;
  /** Any fraction with a bottom above 0, in lowest terms. */
  reduce(fraction: Fraction): Fraction;
  /** The sum over a common bottom, for any fractions. A long sum is quicker if it is reduced once, at its end. */
  accumulate(sum: Fraction, term: Fraction): Fraction;
  /** `start`, plus each chance times the value of its node. */
  expected(edges: Edges, valueOf: (node: number) => Fraction, start?: Fraction): Fraction;
}

/** Nodes, each with the chance of moving to it. */
export type Edges = readonly (readonly [node: number, chance: Fraction])[];

/** Arithmetic with the whole limit of work before it. */
export function createRationals(): Rationals {
  let work = 0;
  function spend(words: number): void {
    if ((work += OVERHEAD + words) > MOST.work) throw pastLimit('arithmetic: its numbers grow too long, or too many');
  }

  function reduce([top, bottom]: Fraction): Fraction {
    const divisor = gcd(top, bottom, spend);
    return [top / divisor, bottom / divisor];
  }

  function accumulate([a, b]: Fraction, [c, d]: Fraction): Fraction {
    if (b === d) return [a + c, b];
    const common = gcd(b, d, spend);
    const scale = d / common;
    return [a * scale + c * (b / common), b * scale];
  }

  function multiply([a, b]: Fraction, [c, d]: Fraction): Fraction {
    const [first, second] = [gcd(a, d, spend), gcd(c, b, spend)];
    return [(a / first) * (c / second), (b / second) * (d / first)];
  }

  const add = (a: Fraction, b: Fraction): Fraction => (isZero(a) ? b : isZero(b) ? a : reduce(accumulate(a, b)));

  return {
    zero: ZERO,
    reduce,
    accumulate,
    add,
    multiply,
    subtract: (a, b) => add(a, negative(b)),
    divide: (a, [top, bottom]) => multiply(a, top < 0n ? [-bottom, -top] : [bottom, top]),
    vanishes: isZero,
    expected(edges, valueOf, start = ZERO) {
      let sum = start;
      for (const [node, [ways, of]] of edges) {
        const [top, bottom] = valueOf(node);
        if (top !== 0n) sum = accumulate(sum, [ways * top, of * bottom]);
      }
      spend(edges.length);
      return sum === start ? sum : reduce(sum);
    },
  };
}

export const isZero = ([top]: Fraction): boolean => top === 0n;
export const negative = ([top, bottom]: Fraction): Fraction => [-top, bottom];

/** The sign of `a - b`. */
export function compare([a, b]: Fraction, [c, d]: Fraction): number {
  return Math.sign(Number(b === d ? a - c : a * d - c * b));
}

/** A finite number as its shortest decimal, so that 0.1 is 1/10. It is not reduced. */
export function decimalOf(value: number): Fraction {
  if (Number.isSafeInteger(value)) return [BigInt(value), 1n];
  const [digits, exponent] = value.toExponential().split('e') as [string, string];
  const [whole, decimals = ''] = digits.split('.') as [string, string?];
  const [top, power] = [BigInt(whole + decimals), Number(exponent) - decimals.length];
  return power < 0 ? [top, 10n ** BigInt(-power)] : [top * 10n ** BigInt(power), 1n];
}

/** As `'-4/7'`, or `'3'` for a whole number. */
export function showFraction([top, bottom]: Fraction): string {
  return bottom === 1n ? `${top}` : `${top}/${bottom}`;
}
