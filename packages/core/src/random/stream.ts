/** What every draw is rolled from. */
export interface Uniform {
  /** A uniform integer, both bounds included. */
  int(min: number, max: number): number;
}

/** An Rng opened for drawing: a private, mutable generator. Opening and drawing leave the Rng as it was. */
export interface Stream<Saved> extends Uniform {
  /** The Rng that goes on from here. */
  save(): Saved;
}

export function isWord(value: unknown): boolean {
  return typeof value === 'number' && (value | 0) === value;
}

/** All that the library knows of one kind of Rng. */
export interface RngAlgorithm<Own> {
  /** Its keys, besides `algorithm`. */
  readonly keys: readonly string[];
  /** The Rng of a seed. One that it cannot take throws. */
  seed(seed: number | bigint | string): Own;
  /** What is wrong with a value that names this algorithm, if anything. */
  fault(rng: Own): string | undefined;
  open(rng: Own): Stream<Own>;
  /** The whole state, for hashing. The first word keeps the algorithms apart. */
  words(rng: Own): number[];
}
