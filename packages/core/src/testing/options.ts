import type { Arbitrary } from 'fast-check';
import type { GameTypes, Overrides } from '../game/game.js';
import type { Policies } from '../runner/policies.js';
import {
  aCount,
  aFunction,
  aPolicy,
  type ExpectedOptions,
  namedFunctions,
  optional,
  orNone,
} from '../validation/options.js';

export const DEFAULTS = { seed: 1, runs: 300, maxSteps: 300 };

/** How games are generated. */
export interface PlayOptions<T extends GameTypes = GameTypes> {
  /** A game is cut off after this many steps. Default 300. */
  readonly maxSteps?: number | undefined;
  /** Chooses the actions, to reach what random play does not. */
  readonly policy?: Policies<T> | undefined;
}

/** What an invariant over a step is given. */
export interface StepFacts<T extends GameTypes = GameTypes> {
  readonly before: T['state'];
  /** The seat that acted, if the game has `actors` or `anytime`. */
  readonly seat?: number;
  readonly action: T['action'];
  readonly events: readonly T['event'][];
  readonly after: T['state'];
}

/** What is checked besides the game's own invariants and the laws. */
export interface LawOptions<T extends GameTypes = GameTypes> {
  readonly invariants?: Readonly<Record<string, (state: T['state'], config: T['config']) => boolean>> | undefined;
  readonly stepInvariants?: Readonly<Record<string, (step: StepFacts<T>, config: T['config']) => boolean>> | undefined;
  /** The paths of a state, such as `hands.0`, on which nothing that another seat observes may depend. */
  readonly secrets?: ((state: T['state'], seat: number) => readonly string[]) | undefined;
  /**
   * The seats that may learn something of a secret from an action, such as `[0]` when seat 0 peeks at a card. `null` in
   * the list is a spectator. All others are still checked. `true` excuses everyone, and the report lists the secrets
   * that it excused as `unchecked`.
   */
  readonly reveals?: ((action: T['action'], before: T['state']) => boolean | readonly (number | null)[]) | undefined;
  /** A state to count as already seen. A regression test has one where it takes two states to break a law. */
  readonly twin?: T['state'] | undefined;
}

/** The options of `checkGame`: how games are played, and what they are held to. */
export interface CheckOptions<T extends GameTypes = GameTypes> extends PlayOptions<T>, LawOptions<T> {
  /** Default 1, so that a run is the same every time. */
  readonly seed?: number | undefined;
  /** How many games to play. Default 300. */
  readonly runs?: number | undefined;
  /** Generates the settings of each game. Those that the game refuses are passed over. */
  readonly configs?: Arbitrary<Overrides<T['config']>> | undefined;
}

/** Who plays a scripted step. */
export interface SeatOptions {
  /** Default: the lowest actor. */
  readonly seat?: number | undefined;
}

/** What `checkOptions` expects of `SeatOptions`. */
export const SEAT_OPTIONS: ExpectedOptions = { seat: optional(aCount(0)) };

/** What `checkOptions` expects of `PlayOptions`. */
export const PLAY_OPTIONS: ExpectedOptions = { maxSteps: orNone(aCount(0)), policy: orNone(aPolicy) };

/** What `checkOptions` expects of `LawOptions`. */
export const LAW_OPTIONS: ExpectedOptions = {
  invariants: orNone(namedFunctions),
  stepInvariants: orNone(namedFunctions),
  secrets: orNone(aFunction),
  reveals: orNone(aFunction),
  twin: optional(['a state', (value) => typeof value === 'object' && value !== null]),
};

/** What `checkOptions` expects of `CheckOptions`. */
export const CHECK_OPTIONS: ExpectedOptions = {
  ...PLAY_OPTIONS,
  ...LAW_OPTIONS,
  seed: optional(['an integer', Number.isSafeInteger]),
  runs: optional(aCount(1)),
  maxSteps: optional(aCount(1)),
  configs: orNone(['a fast-check arbitrary', (value) => typeof (value as Arbitrary<unknown>).generate === 'function']),
};
