// Fractions as [top, bottom] in bigints, for tests that need an answer with no rounding in it.
const gcd = (a, b) => {
  while (b !== 0n) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
};

export const ratio = (top, bottom = 1n) => {
  const divisor = gcd(BigInt(top), bottom) * (bottom < 0n ? -1n : 1n);
  return [BigInt(top) / divisor, bottom / divisor];
};
export const plus = ([a, b], [c, d]) => ratio(a * d + c * b, b * d);
export const minus = (x, [c, d]) => plus(x, [-c, d]);
export const times = ([a, b], [c, d]) => ratio(a * c, b * d);
export const over = ([a, b], [c, d]) => ratio(a * d, b * c);
export const isLess = ([a, b], [c, d]) => a * d < c * b;
export const toNumber = ([a, b]) => Number((a << 200n) / b) / 2 ** 200;

/** Solves the square system whose rows end with their right-hand sides, by Gauss-Jordan elimination. */
export function solveSystem(rows) {
  for (let column = 0; column < rows.length; column++) {
    const at = rows.findIndex((row, index) => index >= column && row[column][0] !== 0n);
    const pivot = rows[at].map((cell) => over(cell, rows[at][column]));
    rows[at] = rows[column];
    rows = rows.map((row, index) =>
      index === column ? pivot : row.map((cell, place) => minus(cell, times(row[column], pivot[place]))),
    );
  }
  return rows.map((row) => row.at(-1));
}

/** The first unknown of such a system, by Cramer's rule. It takes no gcd on the way, which suits a few huge numbers. */
export function firstUnknown(rows) {
  const whole = rows.map((row) =>
    row.map(([top], at) =>
      row.reduce((product, [, bottom], other) => (other === at ? product : product * bottom), top),
    ),
  );
  const determinant = (matrix) =>
    matrix.length === 0
      ? 1n
      : matrix.reduce(
          (sum, [first], at) =>
            sum +
            (at % 2 ? -first : first) *
              determinant(matrix.filter((_, other) => other !== at).map((row) => row.slice(1))),
          0n,
        );
  return [
    determinant(whole.map((row) => [row.at(-1), ...row.slice(1, -1)])),
    determinant(whole.map((row) => row.slice(0, -1))),
  ];
}
