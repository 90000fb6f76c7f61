import { brokenRule, RollstepError } from '../api/errors.js';
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { show } from '../json/show.js';
import type { Dice } from '../random/dice.js';
import type { Configured } from './config.js';
import type { Definition, Outcome } from './definition.js';
import type { Game, SeenMoment } from './game.js';

/** Where a rule's events go. */
export type Emit = (event: unknown) => undefined;

/** A definition bound to a config, with its defaults filled in and its answers checked. Nothing is copied or frozen. */
export interface Rules extends Configured, TurnRules, ViewRules {
  /** Only `engine/` reads this. */
  readonly definition: Definition;
  readonly id: string;
  readonly version: number;
  readonly schemas: Pick<Definition, 'state' | 'action' | 'event'>;
  readonly invariants: NonNullable<Definition['invariants']>;
  readonly migrate: NonNullable<Definition['migrate']>;
  readonly seats: number;
  readonly scoreRange: readonly [number, number];
  readonly key: ((state: unknown) => unknown) | undefined;
  /** For each seat, the part of its final score that is settled. */
  readonly earned: ((state: unknown) => readonly number[]) | undefined;
  /** The first state, which may share objects with the rules: copy it. */
  readonly start: (dice: Dice, emit?: Emit) => unknown;
  /** Plays a legal action. It changes the state, and may change the action, so both must be the caller's own. */
  readonly apply: (state: unknown, action: unknown, dice: Dice, seat: number, emit?: Emit) => void;
  readonly outcome: (state: unknown) => Outcome | null;
  /** The checks that `apply` and `outcome` make of what the rules returned. */
  readonly checkApplied: (returned: unknown) => void;
  readonly checkOutcome: (end: Outcome | null) => Outcome | null;
}

/** Registered, so that a game made by one copy of the library works with the tools of another. */
export const RULES: unique symbol = Symbol.for('rollstep.rules');

/** Whether a value came from `defineGame`. */
export function isGame(value: unknown): value is Game {
  return typeof value === 'object' && value !== null && RULES in value;
}

export function rulesOf(game: unknown): Rules {
  if (isGame(game)) return (game as Game & { [RULES]: Rules })[RULES];
  throw new RollstepError('invalid-game', `Expected a game that defineGame made; got ${show(game)}.`);
}

/** A score scaled to run from 0 to 1, or as it is if the range is infinite. */
export function shareOf({ scoreRange: [min, max] }: Rules, score: number): number {
  if (min === -Infinity || max === Infinity) return score;
  return max === min ? 1 : (score - min) / (max - min);
}

export function bindRules(definition: Definition, config: unknown, settings: unknown = config): Rules {
  const { id, version, key, invariants = {}, migrate = {} } = definition;
  const seats = typeof definition.seats === 'function' ? definition.seats(config) : (definition.seats ?? 1);
  if (!Number.isSafeInteger(seats) || seats < 1) {
    throw brokenRule(definition, `seats must be a whole number from 1 up; got ${show(seats)}`);
  }
  const scoreRange =
    typeof definition.scoreRange === 'function' ? definition.scoreRange(config) : (definition.scoreRange ?? [0, 1]);
  const [min, max] = Array.isArray(scoreRange) ? (scoreRange as [number, number]) : [NaN, NaN];
  if (!(typeof min === 'number' && typeof max === 'number' && min <= max && min < Infinity && max > -Infinity)) {
    throw brokenRule(definition, `scoreRange must be numbers [min, max]; got ${show(scoreRange)}`);
  }
  const isScore = (score: unknown): boolean =>
    Number.isFinite(score) && (score as number) >= min && (score as number) <= max;

  function start(dice: Dice, emit: Emit = ignore): unknown {
    const state = definition.setup({ config, dice, emit });
    if (typeof state === 'object' && state !== null) return state;
    throw brokenRule(definition, `setup must return the first state, an object or an array; got ${show(state)}`);
  }

  function apply(state: unknown, action: unknown, dice: Dice, seat: number, emit: Emit = ignore): void {
    checkApplied(definition.apply(state, action, { config, dice, emit, seat }));
  }

  function checkApplied(returned: unknown): void {
    if (returned === undefined) return;
    throw brokenRule(definition, `apply must change the state and return nothing; it returned ${show(returned)}`);
  }

  function earned(state: unknown): readonly number[] {
    const sofar = definition.earned!(state, config);
    if (Array.isArray(sofar) && sofar.length === seats && sofar.every(Number.isFinite)) return sofar as number[];
    throw brokenRule(definition, `earned must give one finite number for each of ${seats} seat(s); got ${show(sofar)}`);
  }

  function checkOutcome(end: Outcome | null): Outcome | null {
    if (end === null) return null;
    if (typeof end?.result !== 'string' || !Array.isArray(end.scores)) {
      throw brokenRule(definition, `outcome must return null or { result, scores }; got ${show(end)}`);
    }
    let sound = 0;
    while (sound < seats && isScore(end.scores[sound])) sound++;
    if (sound === seats && end.scores.length === seats) return end;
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

function ignore(): undefined {}

/** Whether two are one version of one game, with equal configs. By value, since a store may hand back proxies. */
export function sameRules(a: Rules, b: Rules): boolean {
  return a === b || (a.definition.apply === b.definition.apply && a.version === b.version && equal(a.config, b.config));
}

/** Who may do what in a state that is known to be unfinished. Where `seat` is left out, it is the lowest actor. */
export interface TurnRules {
  /** Whether a step's seat does not follow from its state: the game has `actors` or `anytime`. */
  readonly namesSeats: boolean;
  /** Whether a `refuse` decides what is legal, and not the list of actions. */
  readonly refuses: boolean;
  /** The lowest actor. */
  readonly actor: (state: unknown) => number;
  /** Ascending, and never empty. */
  readonly actors: (state: unknown) => readonly number[];
  /** The actions of a seat that is an actor. */
  readonly actions: (state: unknown, seat?: number) => readonly unknown[];
  /** What any seat may also do. */
  readonly anytime: (state: unknown, seat: number) => readonly unknown[];
  /** Why an actor may not play a valid action. It knows nothing of `anytime`. */
  readonly refusal: (state: unknown, action: unknown, seat?: number) => string | undefined;
}

/** Whether a value is the number of one of that many seats. */
export function isSeat(value: unknown, seats: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < seats;
}

export function bindTurnRules(definition: Definition, config: unknown, seats: number): TurnRules {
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

/** What each seat may know. Seat `null` is a spectator. In a game with no `hidden`, everyone sees everything. */
export interface ViewRules {
  readonly hidden: boolean;
  readonly view: (state: unknown, seat: number | null) => unknown;
  readonly viewEvents: (events: readonly unknown[], seat: number | null) => readonly unknown[];
  /** What `seat` sees of an action that `by` played: all of its own, and `null` for nothing. */
  readonly viewAction: (action: unknown, by: number, seat: number | null) => unknown;
  /** Whether a step that drew no dice revealed nothing. */
  readonly undoable: (action: unknown, before: unknown) => boolean;
}

export function bindViewRules({ hidden }: Definition, config: unknown): ViewRules {
  return {
    hidden: !!hidden,
    view: hidden ? (state, seat) => hidden.view(state, seat, config) : (state) => state,
    viewEvents: (events, seat) =>
      hidden ? events.map((event) => hidden.viewEvent(event, seat, config)).filter((event) => event !== null) : events,
    viewAction: (action, by, seat) =>
      hidden && by !== seat ? (hidden.viewAction?.(action, { by, seat, config }) ?? null) : action,
    undoable: (action, before) => !hidden || (hidden.undoable?.(action, before, config) as unknown) === true,
  };
}

/** A step, whole. At step 0, the start, `seat` and `action` are `null`. */
export interface WholeStep {
  readonly step: number;
  readonly seat: number | null;
  readonly action: unknown;
  readonly events: readonly unknown[];
  /** The state after it. */
  readonly state: unknown;
}

/** All that a seat, or with `null` a spectator, learns from one step. Every history is made of these. */
export function viewStep(
  rules: Rules,
  { step, seat, action, events, state }: WholeStep,
  viewer: number | null,
): SeenMoment {
  return frozenCopy({
    step,
    seat,
    action: seat === null ? null : rules.viewAction(action, seat, viewer),
    events: rules.viewEvents(events, viewer),
    view: rules.view(state, viewer),
  });
}
