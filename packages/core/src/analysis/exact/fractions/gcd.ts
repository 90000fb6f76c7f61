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
