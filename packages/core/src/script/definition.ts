// The types of what an author passes to `defineScript`, and of the game that comes back.
import type { Frozen, Migration, Outcome, SampleContext } from '../game/definition.js';
import type { Json } from '../json/tree.js';
import type { Dice } from '../random/dice.js';
import type { Schema } from '../validation/schema.js';

declare const step: unique symbol;
declare const zone: unique symbol;

/**
 * A piece of the rules that may ask questions, and then returns a `Result`. Call one with `yield*`. A helper that calls
 * itself must declare this as its return type.
 */
export type Script<Result = void> = Generator<{ readonly [step]: true }, Result, unknown>;

/**
 * A place where cards lie, such as a deck or a hand. Rules read it like any array, and change it only with `add`,
 * `move` and `draw`. A copy of a zone, such as the result of `filter`, is not a zone.
 */
export type Zone<Card> = readonly Card[] & { readonly [zone]: true };

/** The type of an answer: a listed action, together with any optional members that its schema has. */
type Answer<Listed, Action> = Listed extends object
  ? Action extends unknown
    ? Listed extends Frozen<Action>
      ? Listed & Omit<Action, keyof Listed>
      : never
    : never
  : Listed;

/** Who sees the cards of a zone. With `each`, every seat has a zone of its own. */
export type Visibility = 'nobody' | 'everyone' | { readonly each: 'nobody' | 'everyone' | 'owner' };

/** The zones of a game by name, where one zone has the type `One`. */
type ByZone<Zones, One> = { readonly [Name in keyof Zones]: Zones[Name] extends string ? One : readonly One[] };

/** What every rule of a script can do, including those that cannot ask questions. */
export interface RuleContext<Card = unknown, Config = unknown, Event = unknown> {
  readonly config: Config;
  readonly dice: Dice;
  /** Reports something that happened. With `to`, only those seats are told. By default everyone is. */
  emit(this: void, event: Event, options?: { readonly to?: readonly number[] | undefined }): undefined;
  /** Brings new cards into the game. Everyone knows which cards they are. */
  add(this: void, cards: readonly Frozen<Card>[], zone: Zone<Card>): void;
  /**
   * Moves these cards, which may be the whole of `from`. A seat sees them if it sees either zone. With `open`, which
   * is false by default, everyone does.
   */
  move(this: void, cards: readonly Frozen<Card>[], from: Zone<Card>, to: Zone<Card>, options?: MoveOptions): void;
  /** Moves `count` cards that are chosen at random, as `dice.deal` chooses them, and returns them sorted. */
  draw(this: void, count: number, from: Zone<Card>, to: Zone<Card>, options?: MoveOptions): Card[];
  /** Shows the cards that are now in a zone. With `to`, only those seats see them. By default everyone does. */
  show(this: void, zone: Zone<Card>, options?: { readonly to?: readonly number[] | undefined }): void;
}

interface MoveOptions {
  readonly open?: boolean | undefined;
}

/** How a question is put. */
export interface AskOptions {
  /** Whether the other seats see the answer. The default is false. In a game with no secrets they always do. */
  readonly open?: boolean | undefined;
  /** A few words on what is asked, which everyone sees. By default there are none. */
  readonly label?: string | undefined;
}

/** The second argument of a script. Annotate a helper's parameter with it to pass it on. */
export interface ScriptContext<Action = unknown, Card = unknown, Config = unknown, Event = unknown>
  extends RuleContext<Card, Config, Event> {
  /** Waits until `seat` plays one of `actions`, and returns that action. Call it with `yield*`. */
  ask<const List extends readonly Frozen<Action>[]>(
    this: void,
    seat: number,
    actions: List,
    options?: AskOptions,
  ): Script<Answer<List[number], Action>>;
  /** Runs a script for each seat at once, and returns their results in the order of `seats`. Call it with `yield*`. */
  all<Result>(this: void, seats: readonly number[], script: (seat: number) => Script<Result>): Script<Result[]>;
  /**
   * Runs a script for each seat at once, until one returns a value other than `null` or `undefined`, and withdraws the
   * other seats' questions. Returns that seat and value, or `null` if no script returns one. Call it with `yield*`.
   */
  race<Result>(
    this: void,
    seats: readonly number[],
    script: (seat: number) => Script<Result>,
  ): Script<{ seat: number; value: Exclude<Result, null | undefined | void> } | null>;
}

/** The seats that saw something. `'everyone'` includes spectators. */
export type SeenBy = ZoneEvent['seenBy'];

/** The events that the zone calls emit. A zone is named like `'deck'` or `'hands.2'`, and an unseen card is `null`. */
export type ZoneEvent<Card = unknown> =
  | {
      readonly type: 'moved';
      /** It is `null` for cards that `add` brought into the game. */
      readonly from: string | null;
      readonly to: string;
      readonly cards: readonly (Card | null)[];
      readonly seenBy: readonly number[] | 'everyone';
    }
  | {
      readonly type: 'shown';
      readonly zone: string;
      readonly cards: readonly (Card | null)[];
      readonly seenBy: readonly number[] | 'everyone';
    };

/** How an event that was emitted with `to` is stored. The seats in `seenBy` get `event` itself. */
export interface ToldEvent<Event = unknown> {
  readonly type: 'told';
  readonly event: Event;
  readonly seenBy: readonly number[];
}

/** The part of a state or view that the library keeps. Its other members are private. */
export interface ScriptProgress {
  /** The open questions, in order of seat. */
  readonly asking: readonly { readonly seat: number; readonly label: string | null }[];
}

/** A state's fields and zones, as `invariants`, `earned` and `key` read them. */
type PlainState<Fields, Zones, Card> = Fields & ByZone<Zones, readonly Card[]>;

/** A state as a seat sees it, before `hidden.view` hides any more of it. */
export type SeenState<Fields, Zones, Card> = Fields & {
  readonly [Name in keyof Zones]: Zones[Name] extends 'everyone'
    ? readonly Card[]
    : Zones[Name] extends 'nobody'
      ? readonly (Card | null)[]
      : Zones[Name] extends { readonly each: 'everyone' }
        ? readonly (readonly Card[])[]
        : readonly (readonly (Card | null)[])[];
};

/**
 * The same type without its name. A user's declaration file cannot import the names in this file, so the compiler must
 * spell out the types of a game that the user exports.
 */
type Unnamed<Type> = Type extends unknown ? { [Key in keyof Type]: Type[Key] } : never;

/** The events of the zone calls, of which a game with no zones has none. */
type EventOfZones<Zones, Card> = keyof Zones extends never ? never : Unnamed<ZoneEvent<Card>>;

/** The types of a game that `defineScript` made. `script` is optional in its state, because `from` may leave it out. */
export type ScriptTypes<Fields, Action, Event, Config, Card, Zones, View, Result extends string> = Unnamed<{
  state: PlainState<Fields, Zones, Card> & { readonly script?: Unnamed<ScriptProgress> };
  action: Action;
  event: Event | Unnamed<ToldEvent<Event>> | EventOfZones<Zones, Card>;
  seenEvent: Event | EventOfZones<Zones, Card>;
  config: Config;
  view: View & { readonly script: Unnamed<ScriptProgress> };
  result: Result;
}>;

/** A game's rules as a script. The members with no comment mean what they do in `defineGame`. */
export interface ScriptDefinition<
  Fields = Record<string, unknown>,
  Action = unknown,
  Event = unknown,
  Config = unknown,
  Card = unknown,
  Zones = Readonly<Record<string, Visibility>>,
  View = unknown,
  Result extends string = string,
  Start extends Frozen<Fields> = Frozen<Fields>,
  Anytime extends readonly Frozen<Action>[] = readonly Frozen<Action>[],
> {
  readonly id: string;
  readonly version: number;
  readonly config?: Schema<Config>;
  /** The schema of the state's own fields, which everyone sees. The zones and `script` are added beside them. */
  readonly state: Schema<Fields>;
  readonly action: Schema<Action>;
  readonly event?: Schema<Event>;
  readonly seats?: number | ((config: Config) => number);
  /** The schema of one card. By default a card may be any JSON value but `null`. */
  readonly card?: Schema<Card>;
  /** The places where cards lie, each with who sees its cards. By default there are none. */
  readonly zones?: Zones;
  /** Puts the cards into the zones, and returns the state's own fields. */
  readonly setup: (context: RuleContext<Card, Config, Event> & { readonly zones: ByZone<Zones, Zone<Card>> }) => Start;
  /**
   * Plays one run of the game, such as a turn, a trick or a round. It is run again each time that it returns nothing,
   * until it returns an outcome.
   */
  readonly script: (
    state: NoInfer<Fields & ByZone<Zones, Zone<Card>>>,
    context: NoInfer<ScriptContext<Action, Card, Config, Event>>,
  ) => Script<Outcome<Result> | undefined | void>;
  /** What a seat may do without being asked, such as resign. Everyone sees these actions. By default there are none. */
  readonly anytime?: {
    readonly actions: (state: NoInfer<PlainState<Fields, Zones, Card>>, config: Config, seat: number) => Anytime;
    /**
     * Plays the action. It may return an outcome, or `'restart'` to withdraw the open questions and begin a new run.
     * Otherwise the open questions stay open.
     */
    readonly apply: (
      state: NoInfer<Fields & ByZone<Zones, Zone<Card>>>,
      action: Action,
      context: RuleContext<Card, Config, Event> & { readonly seat: number },
    ) => Outcome<Result> | 'restart' | undefined | void;
  };
  /**
   * Says that the game has secrets, such as sealed bids. By default it has them only if it has a zone that not everyone
   * sees.
   */
  readonly hidden?:
    | boolean
    | {
        /** Hides fields from a seat. It gets the state with the zones already hidden. By default all fields are seen. */
        readonly view?: (view: NoInfer<SeenState<Fields, Zones, Card>>, seat: number | null, config: Config) => View;
        /** Whether an action reveals nothing, and so may be undone if it drew no dice. The default is false. */
        readonly undoable?: (
          action: Action,
          before: NoInfer<PlainState<Fields, Zones, Card>>,
          config: Config,
        ) => boolean;
        /**
         * Makes up a state that the seat's view fits, for tree search. A state with no `script` starts a new run. The
         * default is derived from the zones and the script.
         */
        readonly sample?: (
          view: View & { readonly script: ScriptProgress },
          context: NoInfer<
            SampleContext<Action, Event | EventOfZones<Zones, Card>, Config, View & { readonly script: ScriptProgress }>
          >,
        ) => NoInfer<Frozen<PlainState<Fields, Zones, Card>>>;
      };
  /** Each migration gets the state as it was at the start of the run, without `script`. */
  readonly migrate?: Readonly<Record<number, Migration>>;
  readonly invariants?: Readonly<
    Record<string, (state: NoInfer<PlainState<Fields, Zones, Card>>, config: Config) => boolean>
  >;
  readonly scoreRange?: readonly [number, number] | ((config: Config) => readonly [number, number]);
  readonly earned?: (state: NoInfer<PlainState<Fields, Zones, Card>>, config: Config) => readonly number[];
  /**
   * Returns all that decides the rest of the game, apart from the open questions. With it, `solve` also merges states in
   * the middle of a run, so a variable of the script that matters later must be kept in the state.
   */
  readonly key?: (state: NoInfer<PlainState<Fields, Zones, Card>>, config: Config) => Json;
}
