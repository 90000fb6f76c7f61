/** A seed as a person types it: digits, with any sign and spaces around them, are an integer. Other text stays a string. */
export function readSeed(typed: string): bigint | string {
  return /^[+-]?\d+$/.test(typed.trim()) ? BigInt(typed.trim()) : typed;
}
