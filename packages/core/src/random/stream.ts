/** An Rng opened for drawing: a private, mutable generator. Opening and drawing leave the Rng as it was. */
export interface Stream<Saved> {
  /** A uniform integer, both bounds included. */
  int(min: number, max: number): number;
  /** The Rng that goes on from here. */
  save(): Saved;
}

export function isWord(value: unknown): boolean {
  return typeof value === 'number' && (value | 0) === value;
}
