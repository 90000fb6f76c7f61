// The public types of a game: its methods, what a step returns, and what a policy sees.
import type { Added } from '../api/added-members.js';
import type { Parsed } from '../api/errors.js';
import type { Draw } from '../random/call.js';
import type { Dice } from '../random/dice.js';
import type { Rng } from '../random/rng.js';
import type { OrIndex } from '../validation/options.js';
import type { Outcome } from './definition.js';

/** The types of one game, bundled as one type parameter: `Game<T>`, `Policy<T>`, `Match<T>`, `T['state']`. */
export interface GameTypes {
  state: unknown;
  action: unknown;
  event: unknown;
  config: unknown;
  view: unknown;
  result: string;
  /** The type that `viewEvent` returns, if it differs from `event`. */
  seenEvent?: unknown;
}

/**
 * An event as a seat sees it. `T` itself must be the tested type, or the `PolicyContext` of one game would not be
 * assignable to the `PolicyContext` of any game.
 */
type SeenEvent<T extends GameTypes> = T extends { seenEvent: unknown } ? T['seenEvent'] : T['event'];

/**
 * One step as a seat sees it, which is safe to send to that seat. Step 0 is the start, and has no `seat` or `action`.
 */
export interface SeenMoment<T extends GameTypes = GameTypes> {
  readonly step: number;
  /** The seat that acted. */
  readonly seat: number | null;
  /** The action, or `null` if the viewer may see nothing of it. */
  readonly action: T['action'] | null;
  readonly events: readonly SeenEvent<T>[];
  readonly view: T['view'];
}

/** The types of a game value: `type Pig = TypesOf<typeof pig>`. */
export type TypesOf<G> = G extends Game<infer T> ? T : never;

/** A config in which every setting, at any depth, may be left out. */
export type Overrides<Config> = Config extends readonly (infer Item)[]
  ? readonly Overrides<Item>[]
  : Config extends object
    ? { readonly [Key in keyof Config]?: Overrides<Config[Key]> | undefined }
    : Config;

/** The reason why a step was refused. */
export interface StepError {
  readonly code: 'invalid-action' | 'illegal-action' | 'game-over';
  readonly message: string;
}

/** Where a game stands: its state, the Rng to go on with, and the events that led here. */
export interface Position<T extends GameTypes = GameTypes> {
  readonly state: T['state'];
  readonly rng: Rng;
  readonly events: readonly T['event'][];
}

/** The result of a step: the next position, or a refusal that holds the same state and Rng that were passed in. */
export type StepResult<T extends GameTypes = GameTypes> =
  (Position<T> & { readonly ok: true }) | (Position<T> & { readonly ok: false; readonly error: StepError });

/** The result of a step for a given seat: a `StepResult`, or a refusal because that seat may not act. */
export type SeatStepResult<T extends GameTypes = GameTypes> = StepResult<T> | OutOfTurn<T>;

type OutOfTurn<T extends GameTypes> = Position<T> & {
  readonly ok: false;
  readonly error: { readonly code: 'not-your-turn'; readonly message: string };
};

/**
 * Resolves to `Refusal` if `step` was given options, and to `never` if it was given no options or an index. Those two
 * cases are recognized by their key `valueOf`.
 */
type IfSeated<Options, Refusal> = unknown extends Options ? Refusal : 'valueOf' extends keyof Options ? never : Refusal;

/** A game's rules together with a config. Every method is pure and needs no `this`, and every result is frozen. */
export interface Game<T extends GameTypes = GameTypes> extends Added<GameAdditions<T>> {
  readonly id: string;
  readonly version: number;
  readonly config: T['config'];
  readonly seats: number;
  readonly scoreRange: readonly [min: number, max: number];
  /** Whether the game has hidden information, so that each seat has its own view. */
  readonly hidden: boolean;
  /**
   * Returns a game with the same rules and other settings. Objects are merged deeply, while arrays and `null` replace
   * the old value. A bad config throws `invalid-config`.
   */
  configure(this: void, overrides: Overrides<T['config']>): Game<T>;
  /** Sets up a new game, drawing any dice from `rng`. */
  init(this: void, rng: Rng): Position<T>;
  /**
   * Plays an action for `options.seat`, which defaults to the lowest seat that may act. It refuses, in this order, an
   * invalid action, a finished game, a seat that may not act and an illegal action. When used as a callback, it ignores
   * the index that comes in place of the options.
   */
  step<Options extends { readonly seat?: number | undefined } & OrIndex = never>(
    this: void,
    state: T['state'],
    action: T['action'],
    rng: Rng,
    options?: Options,
  ): StepResult<T> | IfSeated<Options, OutOfTurn<T>>;
  /** Lists the legal actions of the lowest seat that may act. The list is empty once the game is over. */
  actions(this: void, state: T['state']): readonly T['action'][];
  /** Returns how the game ended, or `null` while it goes on. */
  outcome(this: void, state: T['state']): Outcome<T['result']> | null;
  /** Returns the lowest seat that may act. */
  actor(this: void, state: T['state']): number;
  /** Returns what a seat may see of a state. Seat `null` is a spectator. */
  view(this: void, state: T['state'], seat: number | null): T['view'];
  /** Returns what a seat may see of some events. Seat `null` is a spectator. */
  viewEvents(this: void, events: readonly T['event'][], seat: number | null): readonly T['event'][];
  /** Checks a value from outside against the game's action schema. */
  parseAction(this: void, value: unknown): Parsed<T['action'], 'invalid-action'>;
  /** Checks a value from outside against the game's state schema. */
  parseState(this: void, value: unknown): Parsed<T['state'], 'invalid-state'>;
}

interface GameAdditions<T extends GameTypes> {
  /** Lists every seat that may act, in ascending order. The list is empty once the game is over. */
  actors(this: void, state: T['state']): readonly number[];
  /** Lists one seat's legal actions. The list is empty if that seat may not act. */
  actionsOf(this: void, state: T['state'], seat: number): readonly T['action'][];
  /** Lists the actions that a seat may play whether or not it is its turn. The list is empty once the game is over. */
  anytime(this: void, state: T['state'], seat: number): readonly T['action'][];
}

/**
 * What a policy receives besides its view. The dice are the policy's own, and reveal nothing about the game's dice.
 * `dice` and `history` work only during the call.
 */
export interface PolicyContext<T extends GameTypes = GameTypes> {
  /** The legal actions. In a game with `refuse`, the list is built only if the policy reads it. */
  readonly actions: readonly T['action'][];
  readonly dice: Dice;
  readonly config: T['config'];
  readonly seat: number;
  /**
   * Returns the game so far, as this seat saw it. It costs nothing until it is called, and it is absent in the playouts
   * of tree search.
   */
  readonly history?: (() => readonly SeenMoment<T>[]) | undefined;
}

/** A policy is a way to play: a function that chooses a legal action from what its seat can see. */
export type Policy<T extends GameTypes = GameTypes> = (view: T['view'], context: PolicyContext<T>) => T['action'];

/** A whole game as data, which records the result of each draw in place of an Rng. */
export interface Playthrough<T extends GameTypes = GameTypes> {
  readonly config: T['config'];
  readonly setup: readonly Draw[];
  /** A step names its seat if the game has `actors` or `anytime`. */
  readonly steps: readonly { readonly seat?: number; readonly action: T['action']; readonly draws: readonly Draw[] }[];
}
