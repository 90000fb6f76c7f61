import type { Added } from '../api/added-members.js';
import type { Parsed } from '../api/errors.js';
import type { Draw } from '../random/call.js';
import type { Dice } from '../random/dice.js';
import type { Rng } from '../random/rng.js';
import type { OrIndex } from '../validation/options.js';
import type { Outcome } from './definition.js';

/** The types of one game, which travel together: `Game<T>`, `Policy<T>`, `Match<T>`, `T['state']`. */
export interface GameTypes {
  state: unknown;
  action: unknown;
  event: unknown;
  config: unknown;
  view: unknown;
  result: string;
  /** What `viewEvent` returns, where that is a type of its own. */
  seenEvent?: unknown;
}

/** An event as a seat sees it. `T` stands on the left, or a `PolicyContext` of one game would not be one of any game. */
type SeenEvent<T extends GameTypes> = T extends { seenEvent: unknown } ? T['seenEvent'] : T['event'];

/** One step as a seat sees it, and so safe to send to that seat. Step 0 is the start, and has no `seat` or `action`. */
export interface SeenMoment<T extends GameTypes = GameTypes> {
  readonly step: number;
  /** The seat that acted. */
  readonly seat: number | null;
  /** `null` where the viewer may see nothing of it. */
  readonly action: T['action'] | null;
  readonly events: readonly SeenEvent<T>[];
  readonly view: T['view'];
}

/** The types of a game value: `type Pig = TypesOf<typeof pig>`. */
export type TypesOf<G> = G extends Game<infer T> ? T : never;

/** Any part of a config. */
export type Overrides<Config> = Config extends readonly (infer Item)[]
  ? readonly Overrides<Item>[]
  : Config extends object
    ? { readonly [Key in keyof Config]?: Overrides<Config[Key]> | undefined }
    : Config;

/** Why a step was refused. */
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

/** The next position, or a refusal that holds the very state and Rng that were given. */
export type StepResult<T extends GameTypes = GameTypes> =
  (Position<T> & { readonly ok: true }) | (Position<T> & { readonly ok: false; readonly error: StepError });

/** What a step for a given seat gives: a `StepResult`, or a refusal because that seat may not act. */
export type SeatStepResult<T extends GameTypes = GameTypes> = StepResult<T> | OutOfTurn<T>;

type OutOfTurn<T extends GameTypes> = Position<T> & {
  readonly ok: false;
  readonly error: { readonly code: 'not-your-turn'; readonly message: string };
};

/** `Refusal` if `step` was given options, and nothing if it was given none or an index. Those two have the key `valueOf`. */
type IfSeated<Options, Refusal> = unknown extends Options ? Refusal : 'valueOf' extends keyof Options ? never : Refusal;

/** Rules with a config. Every method is pure and needs no `this`; every result is frozen. */
export interface Game<T extends GameTypes = GameTypes> extends Added<GameAdditions<T>> {
  readonly id: string;
  readonly version: number;
  readonly config: T['config'];
  readonly seats: number;
  readonly scoreRange: readonly [min: number, max: number];
  /** Whether seats have views of their own. */
  readonly hidden: boolean;
  /** The same rules with other settings. Objects merge deeply; arrays and `null` replace. A bad config throws. */
  configure(this: void, overrides: Overrides<T['config']>): Game<T>;
  init(this: void, rng: Rng): Position<T>;
  /**
   * Plays an action for `{ seat }`, or else for the lowest actor. It refuses an invalid action, then a finished game, then
   * a seat that may not act, then an illegal action. As a callback, it ignores the index that comes in place of options.
   */
  step<Options extends { readonly seat?: number | undefined } & OrIndex = never>(
    this: void,
    state: T['state'],
    action: T['action'],
    rng: Rng,
    options?: Options,
  ): StepResult<T> | IfSeated<Options, OutOfTurn<T>>;
  /** The lowest actor's legal actions; none once the game is over. */
  actions(this: void, state: T['state']): readonly T['action'][];
  outcome(this: void, state: T['state']): Outcome<T['result']> | null;
  /** The lowest seat that may act. */
  actor(this: void, state: T['state']): number;
  /** What a seat may see of a state. Seat `null` is a spectator. */
  view(this: void, state: T['state'], seat: number | null): T['view'];
  viewEvents(this: void, events: readonly T['event'][], seat: number | null): readonly T['event'][];
  parseAction(this: void, value: unknown): Parsed<T['action'], 'invalid-action'>;
  parseState(this: void, value: unknown): Parsed<T['state'], 'invalid-state'>;
}

interface GameAdditions<T extends GameTypes> {
  /** Every seat that may act, ascending; none once the game is over. */
  actors(this: void, state: T['state']): readonly number[];
  /** One seat's legal actions; none if it is not an actor. */
  actionsOf(this: void, state: T['state'], seat: number): readonly T['action'][];
  /** What a seat may also do, whether or not it is an actor; nothing once the game is over. */
  anytime(this: void, state: T['state'], seat: number): readonly T['action'][];
}

/** What a policy has besides its view. The dice are its own, and tell nothing of the game's. Its dice and history work only during the call. */
export interface PolicyContext<T extends GameTypes = GameTypes> {
  /** In a game with `refuse`, the list is built only if this is read. */
  readonly actions: readonly T['action'][];
  readonly dice: Dice;
  readonly config: T['config'];
  readonly seat: number;
  /** The game so far, as this seat saw it. It costs nothing until it is called. Tree search's playouts have none. */
  readonly history?: (() => readonly SeenMoment<T>[]) | undefined;
}

/** A way to play: it chooses a legal action from what its seat can see. */
export type Policy<T extends GameTypes = GameTypes> = (view: T['view'], context: PolicyContext<T>) => T['action'];

/** A whole game as data, with draws in place of an Rng. */
export interface Playthrough<T extends GameTypes = GameTypes> {
  readonly config: T['config'];
  readonly setup: readonly Draw[];
  /** A step names its seat if the game has `actors` or `anytime`. */
  readonly steps: readonly { readonly seat?: number; readonly action: T['action']; readonly draws: readonly Draw[] }[];
}
