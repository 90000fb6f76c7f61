// The options of the testing functions: their types, their defaults, and the checks on the values that callers pass.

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

/** The options that control how games are generated. */
export interface PlayOptions<T extends GameTypes = GameTypes> {
  /** A game is cut off after this many steps. Default 300. */
  readonly maxSteps?: number | undefined;
  /**
   * A policy, or one for each seat, that chooses the actions, to reach states that random play does not. By default
   * actions are chosen at random.
   */
  readonly policy?: Policies<T> | undefined;
}

/** The description of one step that each of the `stepInvariants` receives. */
export interface StepFacts<T extends GameTypes = GameTypes> {
  readonly before: T['state'];
  /** The seat that acted, if the game has `actors` or `anytime`. */
  readonly seat?: number;
  readonly action: T['action'];
  readonly events: readonly T['event'][];
  readonly after: T['state'];
}

/** The options that add checks to the game's own invariants and to the laws that every game must satisfy. */
export interface LawOptions<T extends GameTypes = GameTypes> {
  /** Named predicates that must be true of every state. Default: none. */
  readonly invariants?: Readonly<Record<string, (state: T['state'], config: T['config']) => boolean>> | undefined;
  /** Named predicates that must be true of every step, given the states before and after it. Default: none. */
  readonly stepInvariants?: Readonly<Record<string, (step: StepFacts<T>, config: T['config']) => boolean>> | undefined;
  /**
   * Returns the paths in a state, such as `hands.0`, that are a seat's secrets. Nothing that another seat or a
   * spectator observes may depend on them. By default only a script's zones are checked.
   */
  readonly secrets?: ((state: T['state'], seat: number) => readonly string[]) | undefined;
  /**
   * Returns the seats that may learn something about a secret from an action, such as `[0]` when seat 0 peeks at a
   * card. `null` in the list stands for a spectator. All other viewers are still checked. Returning `true` exempts
   * everyone, and the report then lists the affected secrets as `unchecked`. By default no action is exempt.
   */
  readonly reveals?: ((action: T['action'], before: T['state']) => boolean | readonly (number | null)[]) | undefined;
  /**
   * A second state to compare with, as if the check had already seen it. A printed regression test passes one when it
   * takes two states to show the fault, such as two with the same key. Default: none.
   */
  readonly twin?: T['state'] | undefined;
}

/** The options of `checkGame`: how games are generated, and what is checked in them. */
export interface CheckOptions<T extends GameTypes = GameTypes> extends PlayOptions<T>, LawOptions<T> {
  /** The seed from which the games are generated. Default 1, so that every run checks the same games. */
  readonly seed?: number | undefined;
  /** How many games to play. Default 300, or for a script with secrets as many of those as begin within 5,000 steps. */
  readonly runs?: number | undefined;
  /**
   * A fast-check arbitrary that generates the settings of each game. Settings that the game refuses are skipped. By
   * default every game uses the game's current config.
   */
  readonly configs?: Arbitrary<Overrides<T['config']>> | undefined;
}

/** The option that says which seat plays the step given to `scriptedStep` or `checkStep`. */
export interface SeatOptions {
  /** The seat that plays the action. Default: the lowest seat that may act. */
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
