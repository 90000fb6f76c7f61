import { RollstepError } from '../error.js';
import { show } from '../json/show.js';
import type { Dice } from '../random/dice.js';
import { brokenRule } from './broken-rule.js';
import type { Configured } from './config.js';
import type { Definition, Outcome } from './definition.js';
import type { Game } from './game.js';
import { bindTurnRules, type TurnRules } from './turn-rules.js';
import { bindViewRules, type ViewRules } from './view-rules.js';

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
