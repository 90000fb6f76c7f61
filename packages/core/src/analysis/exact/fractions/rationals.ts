import type { Fraction } from '../../../random/fraction.js';
import type { Arithmetic } from '../solve/arithmetic.js';
import { gcd } from './gcd.js';
import { MOST, pastLimit } from './limits.js';

/** 0 and 1 in lowest terms. */
export const ZERO: Fraction = [0n, 1n];
export const ONE: Fraction = [1n, 1n];

/** What a step of arithmetic costs besides the length of its numbers, in words. */
const OVERHEAD = 20;

const DIGITS_A_WORD = 64 * Math.log10(2);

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
    if (words * DIGITS_A_WORD > MOST.digits) throw pastLimit(`${MOST.digits} digits in a number`);
    if ((work += OVERHEAD + words) > MOST.work) throw pastLimit(`${MOST.work} steps of arithmetic`);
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

  /** Henrici's method: only a divisor of both bottoms can cancel. */
  function add([a, b]: Fraction, [c, d]: Fraction): Fraction {
    if (a === 0n || c === 0n) return a === 0n ? [c, d] : [a, b];
    const common = gcd(b, d, spend);
    const top = a * (d / common) + c * (b / common);
    const divisor = gcd(top, common, spend);
    return [top / divisor, (b / common) * (d / divisor)];
  }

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
      const terms = edges.filter(([node]) => !isZero(valueOf(node)));
      if (terms.length <= 2)
        return terms.reduce((sum, [node, chance]) => add(sum, multiply(chance, valueOf(node))), start);
      let sum = start;
      for (const [node, [ways, of]] of terms) {
        const [top, bottom] = valueOf(node);
        sum = accumulate(sum, [ways * top, of * bottom]);
      }
      return reduce(sum);
    },
  };
}

/** Whether a fraction is 0. */
export const isZero = ([top]: Fraction): boolean => top === 0n;

/** The same size, with the other sign. */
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
