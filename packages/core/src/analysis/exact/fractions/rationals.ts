// Exact arithmetic on fractions of bigints. Fractions can grow without bound, so the arithmetic counts its work, and
// throws `NoFraction` when a limit is passed.

import type { Fraction } from '../../../random/fraction.js';
import type { Arithmetic } from '../values/arithmetic.js';

/** The fractions 0 and 1, in lowest terms. */
export const ZERO: Fraction = [0n, 1n];
export const ONE: Fraction = [1n, 1n];

/**
 * The limits on finding a fraction: unfinished states, branches of dice, digits in a number, and operations on 64-bit
 * words.
 */
export const LIMITS = { states: 100_000, branches: 3_000_000, digits: 30_000, work: 1e8 };

/** Thrown where there is no fraction to give. Its message ends the sentence "There is no exact fraction, because". */
export class NoFraction extends Error {}

/** Makes the error for a game that exceeds one of the limits on finding a fraction. */
export function limitExceeded(what: string): NoFraction {
  return new NoFraction(`the game passes the limit for fractions of ${what}`);
}

/** Makes the error for a game whose value is infinite, or depends on how endless play is scored. */
export function endlessPlayError(): NoFraction {
  return new NoFraction('play that never ends decides the score, which leaves it no single finite value');
}

/** Runs `compute` and returns its value. If it throws `NoFraction`, the value is `null` and a warning says why. */
export function orWarning<Value>(compute: () => Value): { value: Value | null; warnings: string[] } {
  try {
    return { value: compute(), warnings: [] };
  } catch (thrown) {
    if (!(thrown instanceof NoFraction)) throw thrown;
    return { value: null, warnings: [`There is no exact fraction, because ${thrown.message}.`] };
  }
}

/** The fixed cost that is charged for each step of arithmetic, on top of its numbers' length in 64-bit words. */
const OVERHEAD = 20;

const DIGITS_PER_WORD = 64 * Math.log10(2);

/** Arithmetic with no rounding. It takes and gives fractions in lowest terms, and throws once it has done too much work. */
export interface Rationals extends Arithmetic<Fraction> {
  subtract(a: Fraction, b: Fraction): Fraction;
  /** Reduces any fraction with a positive denominator to lowest terms. */
  reduce(fraction: Fraction): Fraction;
  /** Adds any two fractions without reducing the result. A long sum is quicker if it is reduced once, at its end. */
  accumulate(sum: Fraction, term: Fraction): Fraction;
  /** Returns `start` plus the sum of each edge's probability times the value of its node. */
  expected(edges: Edges, valueOf: (node: number) => Fraction, start?: Fraction): Fraction;
}

/** The edges of a choice: each target node, with the exact probability of moving to it. */
export type Edges = readonly (readonly [node: number, chance: Fraction])[];

/** Creates exact arithmetic with a fresh budget of work, which all its operations share. */
export function createRationals(): Rationals {
  let work = 0;
  function spend(words: number): void {
    if (words * DIGITS_PER_WORD > LIMITS.digits) throw limitExceeded(`${LIMITS.digits} digits in a number`);
    if ((work += OVERHEAD + words) > LIMITS.work) throw limitExceeded(`${LIMITS.work} steps of arithmetic`);
  }

  function reduce([numerator, denominator]: Fraction): Fraction {
    const divisor = gcd(numerator, denominator, spend);
    return [numerator / divisor, denominator / divisor];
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

  /**
   * Adds by Henrici's method (1956): only a common divisor of the denominators can cancel, which keeps each gcd small.
   */
  function add([a, b]: Fraction, [c, d]: Fraction): Fraction {
    if (a === 0n || c === 0n) return a === 0n ? [c, d] : [a, b];
    const common = gcd(b, d, spend);
    const numerator = a * (d / common) + c * (b / common);
    const divisor = gcd(numerator, common, spend);
    return [numerator / divisor, (b / common) * (d / divisor)];
  }

  return {
    zero: ZERO,
    reduce,
    accumulate,
    add,
    multiply,
    subtract: (a, b) => add(a, negative(b)),
    divide: (a, [numerator, denominator]) =>
      multiply(a, numerator < 0n ? [-denominator, -numerator] : [denominator, numerator]),
    vanishes: isZero,
    expected(edges, valueOf, start = ZERO) {
      const terms = edges.filter(([node]) => !isZero(valueOf(node)));
      if (terms.length <= 2)
        return terms.reduce((sum, [node, chance]) => add(sum, multiply(chance, valueOf(node))), start);
      let sum = start;
      for (const [node, [ways, of]] of terms) {
        const [numerator, denominator] = valueOf(node);
        sum = accumulate(sum, [ways * numerator, of * denominator]);
      }
      return reduce(sum);
    },
  };
}

/** Whether a fraction is 0. */
export const isZero = ([numerator]: Fraction): boolean => numerator === 0n;

/** Negates a fraction. */
export const negative = ([numerator, denominator]: Fraction): Fraction => [-numerator, denominator];

/** Compares two fractions, and returns -1, 0 or 1 as the first is less than, equal to or greater than the second. */
export function compare([a, b]: Fraction, [c, d]: Fraction): number {
  return Math.sign(Number(b === d ? a - c : a * d - c * b));
}

/** Converts a finite number to the fraction of its shortest decimal, so that 0.1 is 1/10. The result is not reduced. */
export function decimalOf(value: number): Fraction {
  if (Number.isSafeInteger(value)) return [BigInt(value), 1n];
  const [digits, exponent] = value.toExponential().split('e') as [string, string];
  const [whole, decimals = ''] = digits.split('.') as [string, string?];
  const [numerator, power] = [BigInt(whole + decimals), Number(exponent) - decimals.length];
  return power < 0 ? [numerator, 10n ** BigInt(-power)] : [numerator * 10n ** BigInt(power), 1n];
}

/** Formats a fraction as `'-4/7'`, or as `'3'` if it is a whole number. */
export function showFraction([numerator, denominator]: Fraction): string {
  return denominator === 1n ? `${numerator}` : `${numerator}/${denominator}`;
}

/** How many leading bits Lehmer's algorithm takes from each number: few enough for doubles to work on exactly. */
const LEADING_BITS = 48;

const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/**
 * Finds the greatest common divisor by Lehmer's algorithm (1938), which predicts several steps of Euclid's algorithm
 * from the leading bits alone. `spend` is called with the length, in words, of each step's numbers.
 */
export function gcd(first: bigint, second: bigint, spend: (words: number) => void): bigint {
  let [a, b] = [first < 0n ? -first : first, second < 0n ? -second : second];
  if (a < b) [a, b] = [b, a];
  while (b > MAX_SAFE) {
    const bits = 4 * a.toString(16).length;
    spend(bits / 64);
    const shift = BigInt(bits - LEADING_BITS);
    const [p, q, r, s] = euclidSteps(Number(a >> shift), Number(b >> shift));
    [a, b] = q === 0 ? [b, a % b] : [BigInt(p) * a + BigInt(q) * b, BigInt(r) * a + BigInt(s) * b];
  }
  spend(a > MAX_SAFE ? a.toString(16).length / 16 : 0);
  if (b === 0n) return a;
  let [x, y] = [Number(b), Number(a % b)];
  while (y > 0) {
    const rest = x % y;
    x = y;
    y = rest;
  }
  return BigInt(x);
}

/** Returns, as a 2 by 2 matrix, the steps of Euclid's algorithm that all numbers with these leading bits share. */
function euclidSteps(first: number, second: number): [number, number, number, number] {
  let [x, y, p, q, r, s] = [first, second, 1, 0, 0, 1];
  while (y + r !== 0 && y + s !== 0) {
    const quotient = Math.floor((x + p) / (y + r));
    if (quotient !== Math.floor((x + q) / (y + s))) break;
    [x, y] = [y, x - quotient * y];
    [p, r] = [r, p - quotient * r];
    [q, s] = [s, q - quotient * s];
  }
  return [p, q, r, s];
}
