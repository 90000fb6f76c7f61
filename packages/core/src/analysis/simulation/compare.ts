import type { Game, GameTypes, Policy } from '../../engine/game.js';
import { aCount, aFunction, anRng, checkOptions, optional, orNone } from '../../engine/options.js';
import { warningsFrom } from '../../engine/policy-warnings.js';
import type { Rng } from '../../random/rng.js';
import { createSeedPlayer } from './arrangements.js';
import { type Comparison, PairedSample } from './paired-sample.js';

/** Which two policies `compare` plays, and on which seeds. */
export interface CompareOptions<T extends GameTypes = GameTypes> {
  readonly policies: readonly Policy<T>[];
  /** How many seeds. Each plays every arrangement of the two policies once, and is one sample. */
  readonly games: number;
  /** Seed number `i` has the dice of game number `i` of `simulate`. */
  readonly rng: Rng;
  /** A game is cut off after this many steps. Default 10,000. */
  readonly maxSteps?: number | undefined;
  /** Called after each seed. Return `false` to stop and keep the seeds so far. */
  readonly onProgress?: ((progress: { readonly games: number }) => unknown) | undefined;
}

/** Which of two policies scores more. Both get the same dice and the same seats, so that neither decides the answer. */
export function compare<T extends GameTypes>(game: Game<T>, options: NoInfer<CompareOptions<T>>): Comparison {
  checkOptions('compare', options, {
    policies: [
      'a list of two policies',
      (value) => Array.isArray(value) && value.length === 2 && aFunction[1](value[0]) && aFunction[1](value[1]),
    ],
    games: aCount(1),
    rng: anRng,
    maxSteps: optional(aCount(1)),
    onProgress: orNone(aFunction),
  });
  const { policies, games, onProgress } = options;
  const playSeed = createSeedPlayer<T>(game, options);
  const sample = new PairedSample(game, policies[0] === policies[1]);
  for (let index = 0; index < games; index++) {
    sample.add(playSeed(index));
    if (onProgress?.({ games: index + 1 }) === false) break;
  }
  return { ...sample.summary(), ...warningsFrom(policies) };
}
