// The types of what an author passes to `defineGame`.
import type { Json } from '../json/tree.js';
import type { Dice } from '../random/dice.js';
import type { Schema } from '../validation/schema.js';

/** A value that is read-only at every depth. Whatever a rule returns is copied, so a rule may return a constant. */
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

/** The argument of the `setup` rule. */
export interface SetupContext<Config, Event> {
  readonly config: Config;
  readonly dice: Dice;
  /** Reports something that happened. The event is copied at once, so it may hold parts of the state. */
  readonly emit: (event: Event) => undefined;
}

/** The third argument of the `apply` rule. */
export interface Turn<Config, Event> extends SetupContext<Config, Event> {
  /** The seat that acts. */
  readonly seat: number;
}

/** The second argument of `hidden.sample`. It is a `PolicyContext`, written in the types that a definition has. */
export interface SampleContext<Action, Event, Config, View> {
  readonly actions: readonly Action[];
  readonly dice: Dice;
  readonly config: Config;
  readonly seat: number;
  readonly history?:
    | (() => readonly {
        readonly step: number;
        readonly seat: number | null;
        readonly action: Action | null;
        readonly events: readonly Event[];
        readonly view: View;
      }[])
    | undefined;
}

/** Takes a save's state and config up one version. Annotate both with the old types, or parse them with the old schemas. */
export type Migration = {
  // This is declared as a method, so that the compiler accepts a function whose argument has a narrower type.
  migrate(saved: { state: unknown; config: unknown }): { readonly state: unknown; readonly config: unknown };
}['migrate'];

/**
 * A game's rules. The engine always passes one `seat` to `actions` and `refuse`, but it is a rest parameter so that a
 * test may leave it out. `Start`, `Listed`, `Told`, `Anytime`, `Shown` and `Sampled` are the types that the rules return.
 * They are separate type parameters so that they keep their literal types and cannot widen the types of the schemas.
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
  Sampled extends Frozen<State> = Frozen<State>,
> {
  readonly id: string;
  /** The version of the rules, which logs record. Raise it when a seed and its actions would give another game. */
  readonly version: number;
  /** The schema of the game's settings, each of which needs a default. By default a game has no settings. */
  readonly config?: Schema<Config>;
  readonly state: Schema<State>;
  readonly action: Schema<Action>;
  readonly event?: Schema<Event>;
  /** The number of seats, or a function that computes it from the config. The default is 1. */
  readonly seats?: number | ((config: Config) => number);
  readonly setup: (context: SetupContext<Config, Event>) => Start;
  /** Plays a legal action by changing `state`. It returns nothing. */
  readonly apply: (state: State, action: Action, turn: Turn<Config, Event>) => void | undefined;
  /**
   * Lists the legal actions of a seat that may act in an unfinished game. Analysis assumes that the list is complete.
   */
  readonly actions: (state: State, config: Config, ...seat: number[]) => readonly Listed[];
  /** Returns how the game ended, or `null` while it goes on. */
  readonly outcome: (state: State, config: Config) => Outcome<Result> | null;
  /**
   * Returns the reason why an action is not legal, or undefined if it is. Without this rule, an action is legal when
   * `actions` lists it.
   */
  readonly refuse?: (state: State, action: Action, config: Config, ...seat: number[]) => string | undefined;
  /** Returns the seat whose turn it is. The default is seat 0. */
  readonly actor?: (state: State, config: Config) => number;
  /** Lists every seat that may act now, in any order. Give it in place of `actor`. Every seat can see who may act. */
  readonly actors?: (state: State, config: Config) => readonly number[];
  /**
   * Lists what a seat may do whether or not it is its turn, such as resign. These actions are legal without asking
   * `refuse`, and bots and solvers ignore them. By default there are none.
   */
  readonly anytime?: (state: State, config: Config, seat: number) => Anytime;
  /** Holds, under each older version, the function that converts a save of that version to the next version. */
  readonly migrate?: Readonly<Record<number, Migration>>;
  /** The rules for what each seat may know. Seat `null` is a spectator. By default everyone sees everything. */
  readonly hidden?: {
    readonly view: (state: State, seat: number | null, config: Config) => View;
    readonly viewEvent: (event: Event, seat: number | null, config: Config) => Told | null;
    /** Returns what `seat` sees of an action that another seat played. The default is `null`, which means nothing. */
    readonly viewAction?: (
      action: Action,
      context: {
        readonly by: number;
        readonly seat: number | null;
        readonly config: Config;
        /** The state in which the action was played. The engine always passes it, and a test may leave it out. */
        readonly before?: State;
      },
    ) => Shown;
    /** Whether an action reveals nothing, and so may be undone if it drew no dice. The default is false. */
    readonly undoable?: (action: Action, before: State, config: Config) => boolean;
    /** Makes up a whole state that the seat's view fits, for tree search to play on from. By default there is none. */
    readonly sample?: (view: View, context: NoInfer<SampleContext<Action, Event, Config, View>>) => Sampled;
  };
  /** Conditions that hold in every state, each named by a sentence. `checkGame` and `prove` check them. */
  readonly invariants?: Readonly<Record<string, (state: State, config: Config) => boolean>>;
  /** The lowest and the highest score, either of which may be infinite. The default is `[0, 1]`. */
  readonly scoreRange?: readonly [number, number] | ((config: Config) => readonly [number, number]);
  /** Returns, for each seat, the part of its final score that can no longer change. */
  readonly earned?: (state: State, config: Config) => readonly number[];
  /**
   * Returns the part of a state that decides its future, leaving out what is `earned`. `solve` merges states whose keys
   * are equal. The default is the whole state.
   */
  readonly key?: (state: State, config: Config) => Json;
}
