import type { GameTypes } from '../../../engine/game.js';
import { aBoolean, type ExpectedOptions, optional } from '../../../engine/options.js';
import { EXACT_OPTIONS, type ExactOptions } from '../options.js';

/** What `evaluate` and `solve` take. */
export interface FractionOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** Whether to explore the whole game, and prove the answer as a fraction too. Default false. */
  readonly fractions?: boolean | undefined;
}

/** What each of those must be. */
export const FRACTION_OPTIONS: ExpectedOptions = { ...EXACT_OPTIONS, fractions: optional(aBoolean) };
