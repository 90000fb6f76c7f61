import type { Json } from '../json/tree.js';
import type { Dice } from '../random/dice.js';
import type { Schema } from '../validation/schema.js';

/** A value that is only read, at any depth. What a rule returns is copied, so it may be a constant. */
export type Frozen<Value> = Value extends readonly unknown[]
  ? number extends Value['length']
    ? readonly Frozen<Value[number]>[]
    : { readonly [Index in keyof Value]: Frozen<Value[Index]> }
  : Value extends string | number | boolean | null | undefined
    ? Value
    : Value extends object
      ? { readonly [Key in keyof Value]: Frozen<Value[Key]> }
      : Value;

/**
 * Tells the compiler to keep literals and tuples. A rule with no parameters is checked before the schemas' types are
 * known, so without it `() => list.map((n) => ({ type: 'bid', n }))` would widen `'bid'` to `string`.
 */
export type Literal = '' | 0 | true | { readonly [key: string]: Literal } | readonly Literal[] | readonly [Literal];

/** How a game ended: a name for the result, and a score for each seat. */
export interface Outcome<Result extends string = string> {
  readonly result: Result;
  readonly scores: readonly number[];
}

/** What `setup` works with. */
export interface SetupContext<Config, Event> {
  readonly config: Config;
  readonly dice: Dice;
  /** Reports something that happened. The event is copied at once, so it may hold parts of the state. */
  readonly emit: (event: Event) => undefined;
}

/** What `apply` works with. */
export interface Turn<Config, Event> extends SetupContext<Config, Event> {
  /** The seat that acts. */
  readonly seat: number;
}

/** Takes a save's state and config up one version. Annotate both with the old types, or parse them with the old schemas. */
export type Migration = {
  // As a method, so that an annotated argument is accepted.
  migrate(saved: { state: unknown; config: unknown }): { readonly state: unknown; readonly config: unknown };
}['migrate'];

/**
 * A game's rules. `actions` and `refuse` always get one `seat`; as a rest parameter, a test may still leave it out.
 * `Start`, `Listed`, `Told`, `Anytime` and `Shown` are what the rules return: as parameters of their own they keep
 * their literal types, and cannot widen what the schemas say.
 */
export interface Definition<
  State = unknown,
  Action = unknown,
  Event = unknown,
  Config = unknown,
  View = unknown,
  Result extends string = string,
  Start extends Frozen<State> = Frozen<State>,
  Listed extends Frozen<Action> = Frozen<Action>,
  Told = Frozen<Event>,
  Anytime extends readonly Frozen<Action>[] = readonly Frozen<Action>[],
  Shown extends Frozen<Action> | null = Frozen<Action> | null,
> {
  readonly id: string;
  /** The version of the rules, which logs record. Raise it when a seed and its actions would give another game. */
  readonly version: number;
  /** Every setting needs a default. */
  readonly config?: Schema<Config>;
  readonly state: Schema<State>;
  readonly action: Schema<Action>;
  readonly event?: Schema<Event>;
  /** Default 1. */
  readonly seats?: number | ((config: Config) => number);
  readonly setup: (context: SetupContext<Config, Event>) => Start;
  /** Plays a legal action by changing `state`. It returns nothing. */
  readonly apply: (state: State, action: Action, turn: Turn<Config, Event>) => void | undefined;
  /** An actor's legal actions in an unfinished game. Analysis takes the list as complete. */
  readonly actions: (state: State, config: Config, ...seat: number[]) => readonly Listed[];
  /** `null` while the game goes on. */
  readonly outcome: (state: State, config: Config) => Outcome<Result> | null;
  /** Why an action is not legal. If given, it decides; otherwise an action is legal when `actions` lists it. */
  readonly refuse?: (state: State, action: Action, config: Config, ...seat: number[]) => string | undefined;
  /** The seat to act. Default 0. */
  readonly actor?: (state: State, config: Config) => number;
  /** In place of `actor`: every seat that may act now, in any order. Who may act is public. */
  readonly actors?: (state: State, config: Config) => readonly number[];
  /** What a seat may also do, in turn or not, such as resign. It is legal without `refuse`, and bots and solvers ignore it. */
  readonly anytime?: (state: State, config: Config, seat: number) => Anytime;
  /** For each older version, how a save of it becomes one of the next version. */
  readonly migrate?: Readonly<Record<number, Migration>>;
  /** What each seat may know. Seat `null` is a spectator. */
  readonly hidden?: {
    readonly view: (state: State, seat: number | null, config: Config) => View;
    readonly viewEvent: (event: Event, seat: number | null, config: Config) => Told | null;
    /** What `seat` sees of an action that another played. Default `null`: nothing. */
    readonly viewAction?: (
      action: Action,
      context: { readonly by: number; readonly seat: number | null; readonly config: Config },
    ) => Shown;
    /** True for an action that reveals nothing, and so may be undone if it drew no dice. Default false. */
    readonly undoable?: (action: Action, before: State, config: Config) => boolean;
  };
  /** What holds in every state, each named as a sentence. `checkGame` and `prove` check them. */
  readonly invariants?: Readonly<Record<string, (state: State, config: Config) => boolean>>;
  /** The lowest and highest score, of which either may be infinite. Default `[0, 1]`. */
  readonly scoreRange?: readonly [number, number] | ((config: Config) => readonly [number, number]);
  /** For each seat, the part of its final score that is already settled. */
  readonly earned?: (state: State, config: Config) => readonly number[];
  /** The part of a state that decides its future, less what is `earned`. `solve` merges states whose keys are equal. */
  readonly key?: (state: State, config: Config) => Json;
}
