const NUMBER = /^([+-]?)(\d{1,40})(?:[.,](\d{0,60}))?(?:e([+-]?\d{1,3}))?$/i;

/** Whether a word is a number, with a decimal point, a decimal comma or an exponent if it likes. */
export function isNumber(word: string): boolean {
  return NUMBER.test(word);
}

/** Whether a word is a number written with more than digits, as `1.0` and `1e+00` are and `010` is not. */
export function isDecimal(word: string): boolean {
  return /\D/.test(word) && isNumber(word);
}

/** The whole number that a word spells. It goes by the digits, since a float would round 0.99999999999999999 to 1. */
export function wholeOf(word: string): number | undefined {
  const [, sign, units, fraction = '', exponent = 0] = NUMBER.exec(word) ?? [];
  if (units === undefined) return undefined;
  const afterPoint = (units + fraction).slice(Math.max(0, units.length + Number(exponent)));
  return /[1-9]/.test(afterPoint) ? undefined : Number(`${sign}${units}.${fraction}e${exponent}`) || 0;
}
