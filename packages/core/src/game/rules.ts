// `Rules` is the form in which the rest of the library calls a game: the definition bound to one config, with defaults
// for the optional rules, and with a check on what each rule returns.

import { brokenRule, RollstepError } from '../api/errors.js';
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { show } from '../json/show.js';
import type { Dice } from '../random/dice.js';
import type { Configured } from './config.js';
import type { Definition, Outcome } from './definition.js';
import type { Game, PolicyContext, SeenMoment } from './game.js';
import { lacksScript, SCRIPT, type ScriptRules } from './script-rules.js';

/** Receives each event that a rule emits. */
export type Emit = (event: unknown) => undefined;

/** A definition bound to a config. Its functions check what the rules return, but copy and freeze nothing. */
export interface Rules extends Configured, TurnRules, ViewRules {
  /** The definition as its author wrote it. Prefer the other members, which check what the rules return. */
  readonly definition: Definition;
  readonly id: string;
  readonly version: number;
  readonly schemas: Pick<Definition, 'state' | 'action' | 'event'>;
  readonly invariants: NonNullable<Definition['invariants']>;
  readonly migrate: NonNullable<Definition['migrate']>;
  readonly seats: number;
  readonly scoreRange: readonly [number, number];
  readonly key: ((state: unknown) => unknown) | undefined;
  /** Returns, for each seat, the part of its final score that can no longer change. */
  readonly earned: ((state: unknown) => readonly number[]) | undefined;
  /** The extra rules of a game that `defineScript` made. */
  readonly script: ScriptRules | undefined;
  /**
   * Returns the first state: what `setup` makes, or else the validated state `from`, in which a script may still have to
   * start its run. The result may share objects with the rules or with `from`, so the caller must copy it.
   */
  readonly start: (dice: Dice, emit?: Emit, from?: unknown) => unknown;
  /** Plays a legal action. It changes the state and may change the action, so the caller must pass its own copies. */
  readonly apply: (state: unknown, action: unknown, dice: Dice, seat: number, emit?: Emit) => void;
  readonly outcome: (state: unknown) => Outcome | null;
  /**
   * `checkApplied` and `checkOutcome` check what `apply` and `outcome` returned, for code that calls the definition
   * directly.
   */
  readonly checkApplied: (returned: unknown) => void;
  readonly checkOutcome: (end: Outcome | null) => Outcome | null;
}

/**
 * The key under which a game keeps its `Rules`. The symbol is registered, so that a game made by one copy of the
 * library works with the tools of another copy.
 */
export const RULES: unique symbol = Symbol.for('rollstep.rules');

/**
 * Whether a value is a game that `defineGame` made.
 *
 * @example
 * ```ts
 * import { isGame } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 *
 * console.log(isGame(dragon)); // true
 * console.log(isGame({ id: 'dragon' })); // false
 * ```
 */
export function isGame(value: unknown): value is Game {
  return typeof value === 'object' && value !== null && RULES in value;
}

/** Returns a game's `Rules`, and throws `invalid-game` if the value is not a game. */
export function rulesOf(game: unknown): Rules {
  if (isGame(game)) return (game as Game & { [RULES]: Rules })[RULES];
  throw new RollstepError('invalid-game', `Expected a game that defineGame made; got ${show(game)}.`);
}

/** Scales a score to run from 0 to 1. If the game's score range is infinite, the score is returned unchanged. */
export function shareOf({ scoreRange: [min, max] }: Rules, score: number): number {
  if (min === -Infinity || max === Infinity) return score;
  return max === min ? 1 : (score - min) / (max - min);
}

/** Binds a definition to a config. `settings` is the input from which the schema produced that config. */
export function bindRules(definition: Definition, config: unknown, settings: unknown = config): Rules {
  const { id, version, key, invariants = {}, migrate = {} } = definition;
  const seats = seatsOf(definition, config);
  const script = (definition as { [SCRIPT]?: (config: unknown) => ScriptRules })[SCRIPT]?.(config);
  const scoreRange =
    typeof definition.scoreRange === 'function' ? definition.scoreRange(config) : (definition.scoreRange ?? [0, 1]);
  const [min, max] = Array.isArray(scoreRange) ? (scoreRange as [number, number]) : [NaN, NaN];
  if (!(typeof min === 'number' && typeof max === 'number' && min <= max && min < Infinity && max > -Infinity)) {
    throw brokenRule(definition, `scoreRange must be numbers [min, max]; got ${show(scoreRange)}`);
  }
  const isScore = (score: unknown): boolean =>
    Number.isFinite(score) && (score as number) >= min && (score as number) <= max;

  function start(dice: Dice, emit: Emit = ignoreEvent, from?: unknown): unknown {
    if (from !== undefined) return lacksScript({ script }, from) ? script!.startFrom(from, dice, emit) : from;
    const state = definition.setup({ config, dice, emit });
    if (typeof state === 'object' && state !== null) return state;
    throw brokenRule(definition, `setup must return the first state, an object or an array; got ${show(state)}`);
  }

  function apply(state: unknown, action: unknown, dice: Dice, seat: number, emit: Emit = ignoreEvent): void {
    checkApplied(definition.apply(state, action, { config, dice, emit, seat }));
  }

  function checkApplied(returned: unknown): void {
    if (returned === undefined) return;
    throw brokenRule(definition, `apply must change the state and return nothing; it returned ${show(returned)}`);
  }

  function earned(state: unknown): readonly number[] {
    const amounts = definition.earned!(state, config);
    if (Array.isArray(amounts) && amounts.length === seats && amounts.every(Number.isFinite))
      return amounts as number[];
    throw brokenRule(
      definition,
      `earned must give one finite number for each of ${seats} seat(s); got ${show(amounts)}`,
    );
  }

  function checkOutcome(end: Outcome | null): Outcome | null {
    if (end === null) return null;
    if (typeof end?.result !== 'string' || !Array.isArray(end.scores)) {
      throw brokenRule(definition, `outcome must return null or { result, scores }; got ${show(end)}`);
    }
    let validScores = 0;
    while (validScores < seats && isScore(end.scores[validScores])) validScores++;
    if (validScores === seats && end.scores.length === seats) return end;
    const expected = `one score for each of ${seats} seat(s), from ${min} to ${max}`;
    throw brokenRule(
      definition,
      `outcome must give ${expected}; got ${show(end.scores)}. Mend it, or seats or scoreRange`,
    );
  }

  return {
    definition,
    settings,
    config,
    id,
    version,
    schemas: definition,
    invariants,
    migrate,
    seats,
    scoreRange: [min, max],
    script,
    start,
    apply,
    outcome: (state) => checkOutcome(definition.outcome(state, config)),
    checkApplied,
    checkOutcome,
    earned: definition.earned && earned,
    key: key && ((state) => key(state, config)),
    ...bindTurnRules(definition, config, seats),
    ...bindViewRules(definition, config),
  };
}

/** Returns a game's number of seats under a config. */
export function seatsOf(definition: Pick<Definition, 'id' | 'seats'>, config: unknown): number {
  const seats = typeof definition.seats === 'function' ? definition.seats(config) : (definition.seats ?? 1);
  if (!Number.isSafeInteger(seats) || seats < 1) {
    throw brokenRule(definition, `seats must be a whole number from 1 up; got ${show(seats)}`);
  }
  return seats;
}

/** The `emit` that rules get when nothing listens to their events. */
export function ignoreEvent(): undefined {}

/**
 * Whether two `Rules` belong to the same version of the same game and have equal configs. They are compared by value,
 * because a store may hand back proxies.
 */
export function sameRules(a: Rules, b: Rules): boolean {
  return a === b || (a.definition.apply === b.definition.apply && a.version === b.version && equal(a.config, b.config));
}

/**
 * The rules that say which seats may act and what they may do. They assume that the game is not over. An omitted `seat`
 * means the lowest seat that may act.
 */
export interface TurnRules {
  /** Whether each step must name its seat, which is so if the game has `actors` or `anytime`. */
  readonly namesSeats: boolean;
  /** Whether the game's `refuse` rule decides what is legal, in place of its list of actions. */
  readonly refuses: boolean;
  /** Returns the lowest seat that may act. */
  readonly actor: (state: unknown) => number;
  /** Returns the seats that may act, in ascending order. The list is never empty. */
  readonly actors: (state: unknown) => readonly number[];
  /** Lists the legal actions of a seat. The seat must be one that may act. */
  readonly actions: (state: unknown, seat?: number) => readonly unknown[];
  /** Lists the actions that a seat may play whether or not it is its turn. */
  readonly anytime: (state: unknown, seat: number) => readonly unknown[];
  /** Returns the reason why an actor may not play an action, or undefined if it may. It ignores `anytime` actions. */
  readonly refusal: (state: unknown, action: unknown, seat?: number) => string | undefined;
}

/** Whether a value is a valid seat number in a game with `seats` seats. */
export function isSeat(value: unknown, seats: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < seats;
}

function bindTurnRules(definition: Definition, config: unknown, seats: number): TurnRules {
  function actor(state: unknown): number {
    if (definition.actors) return actors(state)[0]!;
    const seat = definition.actor ? definition.actor(state, config) : 0;
    if (isSeat(seat, seats)) return seat;
    throw brokenRule(definition, `actor must return a seat from 0 to ${seats - 1}; got ${show(seat)}`);
  }

  function actors(state: unknown): readonly number[] {
    if (!definition.actors) return [actor(state)];
    const given = definition.actors(state, config);
    const sorted = Array.isArray(given) ? [...(given as number[])].sort((a, b) => a - b) : [];
    if (sorted.length > 0 && sorted.every((seat, at) => isSeat(seat, seats) && seat !== sorted[at - 1])) return sorted;
    const expected = `one or more different seats from 0 to ${seats - 1} until the game is over`;
    throw brokenRule(definition, `actors must return ${expected}; got ${show(given)}`);
  }

  function list(rule: string, listed: unknown): readonly unknown[] {
    if (Array.isArray(listed)) return listed;
    throw brokenRule(definition, `${rule} must return an array; got ${show(listed)}`);
  }

  const actions: TurnRules['actions'] = (state, seat = actor(state)) =>
    list('actions', definition.actions(state, config, seat));

  function refusal(state: unknown, action: unknown, seat = actor(state)): string | undefined {
    if (definition.refuse) {
      const reason = definition.refuse(state, action, config, seat);
      if (reason === undefined || typeof reason === 'string') return reason;
      throw brokenRule(definition, `refuse must return a reason as a string, or undefined; got ${show(reason)}`);
    }
    const legal = actions(state, seat);
    for (const listed of legal) if (equal(listed, action)) return undefined;
    return `${show(action)} is not legal now. Choose one of ${show(legal)}.`;
  }

  return {
    namesSeats: !!(definition.actors ?? definition.anytime),
    refuses: !!definition.refuse,
    actor,
    actors,
    actions,
    anytime: (state, seat) => (definition.anytime ? list('anytime', definition.anytime(state, config, seat)) : []),
    refusal,
  };
}

/**
 * The rules that say what each seat may know. Seat `null` is a spectator. In a game with no `hidden` rules, everyone
 * sees everything.
 */
export interface ViewRules {
  readonly hidden: boolean;
  readonly view: (state: unknown, seat: number | null) => unknown;
  readonly viewEvents: (events: readonly unknown[], seat: number | null) => readonly unknown[];
  /**
   * Returns what `seat` sees of an action that `by` played, or `null` for nothing. A seat sees its own actions in full.
   */
  readonly viewAction: (action: unknown, by: number, seat: number | null, before: unknown) => unknown;
  /** Whether an action reveals nothing hidden, and so may be undone if it drew no dice. */
  readonly undoable: (action: unknown, before: unknown) => boolean;
  /**
   * Makes up a state that a seat's view fits. It is the game's `hidden.sample`, whose result is not checked, and may lack
   * `script`. For a script with secrets, the default is the derived sampler.
   */
  readonly sample: ((view: unknown, context: PolicyContext) => unknown) | undefined;
}

function bindViewRules({ hidden }: Definition, config: unknown): ViewRules {
  return {
    hidden: !!hidden,
    view: hidden ? (state, seat) => hidden.view(state, seat, config) : (state) => state,
    viewEvents: (events, seat) =>
      hidden ? events.map((event) => hidden.viewEvent(event, seat, config)).filter((event) => event !== null) : events,
    viewAction: (action, by, seat, before) =>
      hidden && by !== seat ? (hidden.viewAction?.(action, { by, seat, config, before }) ?? null) : action,
    undoable: (action, before) => !hidden || (hidden.undoable?.(action, before, config) as unknown) === true,
    sample: hidden?.sample,
  };
}

/** One step with nothing hidden. At step 0, the start of the game, `seat` and `action` are `null`. */
export interface WholeStep {
  readonly step: number;
  readonly seat: number | null;
  readonly action: unknown;
  readonly events: readonly unknown[];
  /** The state in which the action was played. The start has none. */
  readonly before?: unknown;
  /** The state after the step. */
  readonly state: unknown;
}

/**
 * Returns everything that a seat, or a spectator for `null`, learns from one step. A seat's observation history is a
 * list of these results.
 */
export function viewStep(
  rules: Rules,
  { step, seat, action, events, before, state }: WholeStep,
  viewer: number | null,
): SeenMoment {
  return frozenCopy({
    step,
    seat,
    action: seat === null ? null : rules.viewAction(action, seat, viewer, before),
    events: rules.viewEvents(events, viewer),
    view: rules.view(state, viewer),
  });
}
