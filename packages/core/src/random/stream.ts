// The interface that each random number algorithm implements.

/** A supply of uniformly random integers, from which every dice call is rolled. */
export interface Uniform {
  /** Returns a uniformly random integer from `min` to `max`, both included. */
  int(min: number, max: number): number;
}

/** A private, mutable generator that was opened from an Rng. Drawing from it leaves that Rng unchanged. */
export interface Stream<Saved> extends Uniform {
  /** Returns an Rng that continues from the generator's current state. */
  save(): Saved;
}

/** Returns whether a value is a signed 32-bit integer. */
export function isWord(value: unknown): boolean {
  return typeof value === 'number' && (value | 0) === value;
}

/** Describes how to seed, check and open the Rngs of one algorithm. */
export interface RngAlgorithm<Own> {
  /** The keys that this algorithm's Rngs have, besides `algorithm`. */
  readonly keys: readonly string[];
  /** Creates the Rng for a seed. Throws if the algorithm cannot take that kind of seed. */
  seed(seed: number | bigint | string): Own;
  /** Describes what is wrong with an Rng that names this algorithm, or returns `undefined` if the Rng is valid. */
  fault(rng: Own): string | undefined;
  open(rng: Own): Stream<Own>;
  /** Returns an Rng's whole state as words, for hashing. No two algorithms may give the same first word. */
  words(rng: Own): number[];
}
