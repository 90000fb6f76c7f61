import type { Fraction } from '../../../random/fraction.js';
import type { Arithmetic } from '../values/arithmetic.js';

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

/** Leading bits that doubles can work on with no rounding. */
const LEADING = 48;

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** The greatest common divisor, by Lehmer's algorithm. `spend` is told the length in words of each step's numbers. */
export function gcd(first: bigint, second: bigint, spend: (words: number) => void): bigint {
  let [a, b] = [first < 0n ? -first : first, second < 0n ? -second : second];
  if (a < b) [a, b] = [b, a];
  while (b > SAFE) {
    const bits = 4 * a.toString(16).length;
    spend(bits / 64);
    const shift = BigInt(bits - LEADING);
    const [p, q, r, s] = euclidSteps(Number(a >> shift), Number(b >> shift));
    [a, b] = q === 0 ? [b, a % b] : [BigInt(p) * a + BigInt(q) * b, BigInt(r) * a + BigInt(s) * b];
  }
  spend(a > SAFE ? a.toString(16).length / 16 : 0);
  if (b === 0n) return a;
  let [x, y] = [Number(b), Number(a % b)];
  while (y > 0) {
    const rest = x % y;
    x = y;
    y = rest;
  }
  return BigInt(x);
}

/** As a matrix, the steps of Euclid's algorithm that all numbers with these leading bits have in common. */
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

/** The most that a fraction may take: unfinished states, branches of their dice, digits of a number, and operations on 64-bit words. */
export const MOST = { states: 100_000, branches: 3_000_000, digits: 30_000, work: 1e8 };

/** Thrown where there is no fraction to give. Its message ends the sentence "There is no exact fraction, because". */
export class NoFraction extends Error {}

/** For a game that needs more than one of the limits. */
export function pastLimit(what: string): NoFraction {
  return new NoFraction(`the game passes the limit for fractions of ${what}`);
}

/** For a game whose value is infinite, or rests on who gains from a game without end. */
export function endlessPlay(): NoFraction {
  return new NoFraction('play that never ends decides the score, which leaves it no single finite value');
}

/** What `prove` gives, or `null` with a warning that says why. */
export function orWarning<Value>(prove: () => Value): { value: Value | null; warnings: string[] } {
  try {
    return { value: prove(), warnings: [] };
  } catch (thrown) {
    if (!(thrown instanceof NoFraction)) throw thrown;
    return { value: null, warnings: [`There is no exact fraction, because ${thrown.message}.`] };
  }
}
