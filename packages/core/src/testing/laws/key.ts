// The law that states with the same `key` behave the same, on which the solvers rely when they merge such states. It is
// a one-step test of probabilistic bisimulation (Larsen and Skou, 1991): both states must have the same outcome, the
// same actors, and actions that give the same distributions over the next key.

import { canonical } from '../../json/canonical.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { createBranches } from '../../random/branches.js';
import { LAWS } from '../../runner/laws.js';
import { forEachSuccessor, type Runner } from '../../runner/runner.js';
import { anytimeOf } from '../trace.js';
import { runRule, Violation } from '../violation.js';
import { checkShape } from './schemas.js';

const MAX_REMEMBERED = 50_000;

/** The properties of a state that must be the same for all states with its key. */
interface Behaviour {
  /** The state's outcome. If the game has `earned`, scores may differ, so this only says whether the game is over. */
  readonly outcome: unknown;
  /** In a finished game, each seat's final score minus its `earned`. Empty in an unfinished game. */
  readonly unearned: readonly number[];
  /** The magnitude of the scores earned so far, which sets the tolerance for rounding errors. */
  readonly scale: number;
  readonly actors: readonly number[];
  readonly actions: readonly Transitions[];
  readonly anytime: readonly Transitions[];
}

/**
 * Returns a check that compares a state with the first state seen with the same key, in this game or an earlier one.
 */
export function keyLaw(runner: Runner): (state: unknown) => void {
  const keyOf = runner.key;
  if (!keyOf) return () => {};
  const firsts = new Map<string, { state: unknown; behaviour?: Behaviour; unknown?: Set<string> }>();

  return (state) => {
    const own = runRule(LAWS.key, () => keyOf(state));
    checkShape('key', own);
    const name = canonical(own);
    const first = firsts.get(name);
    if (!first && firsts.size < MAX_REMEMBERED) firsts.set(name, { state });
    if (!first || equal(first.state, state)) return;

    const unknown = (first.unknown ??= new Set());
    const theirs = (first.behaviour ??= behaviourOf(runner, first.state, unknown));
    const differs = differenceOf(runner, behaviourOf(runner, state, unknown), theirs);
    if (differs)
      throw new Violation(
        LAWS.key,
        `${show(state)} and ${show(first.state)} have one key, and differ in their ${differs}.` +
          (runner.earned ? ' Equal keys may differ in score only by earned.' : ''),
        first.state,
      );
  };
}

function behaviourOf(runner: Runner, state: unknown, unknown: Set<string>): Behaviour {
  const outcome = frozenCopy(runner.outcome(state));
  const earned = frozenCopy(runner.earned?.(state) ?? []);
  const actors = outcome ? [] : runner.actors(state);
  const transitions = (actions: readonly unknown[], seat: number): Transitions =>
    transitionsOf(runner, state, frozenCopy(actions), seat, unknown);
  return {
    outcome: runner.earned ? outcome !== null : outcome,
    unearned: outcome ? earned.map((sofar, seat) => outcome.scores[seat]! - sofar) : [],
    scale: Math.max(1, ...earned.map(Math.abs)),
    actors,
    actions: actors.map((seat) => transitions(runner.actions(state, seat), seat)),
    anytime: outcome ? [] : anytimeOf(runner, state).map(transitions),
  };
}

function differenceOf(runner: Runner, ours: Behaviour, theirs: Behaviour): string | undefined {
  const scale = Math.max(ours.scale, theirs.scale);
  const sameFor = (list: 'actions' | 'anytime'): boolean =>
    ours[list].every((transitions, at) => sameTransitions(transitions, theirs[list][at]!, scale));
  if (!equal(ours.outcome, theirs.outcome) || !areClose(ours.unearned, theirs.unearned, scale)) return 'outcome';
  if (!equal(ours.actors, theirs.actors)) return runner.namesSeats ? 'actors' : 'actor';
  if (!sameFor('actions')) return 'odds of what comes next';
  return sameFor('anytime') ? undefined : 'odds of what follows an anytime action';
}

// The functions below compute and compare the distributions over next keys that actions lead to.

const MAX_BRANCHES = 500;
const ROUNDING = 1e-9;

/** Maps each next key to its probability, followed by its contribution to each seat's expected gain in `earned`. */
type Odds = ReadonlyMap<string, readonly number[]>;

/** The distribution over next keys for each of a seat's actions, or `undefined` where it could not be enumerated. */
type Transitions = readonly (Odds | undefined)[];

/**
 * Computes the distribution over next keys for each action. Distributions are compared instead of single draws, so that
 * a key may sort a hand from which a random card is picked. Finding that an action has too many branches is slow, so
 * such an action is added to `unknown` and not tried again.
 */
function transitionsOf(
  runner: Runner,
  state: unknown,
  actions: readonly unknown[],
  seat: number,
  unknown: Set<string>,
): Transitions {
  return actions.map((action) => {
    const name = canonical([seat, action]);
    const odds = unknown.has(name) ? undefined : oddsOf(runner, state, action, seat);
    if (!odds) unknown.add(name);
    return odds;
  });
}

function oddsOf(runner: Runner, state: unknown, action: unknown, seat: number): Odds | undefined {
  const odds = new Map<string, number[]>();
  const branches = createBranches(MAX_BRANCHES);
  const before = [...(runner.earned?.(state) ?? [])];

  function visit(next: unknown): void {
    const outcome = runner.outcome(next);
    // With `earned`, finished games are compared only by the score they add, since the result may depend on the total.
    const name = outcome && runner.earned ? 'the end' : canonical([outcome, runner.key!(next)]);
    const after = outcome?.scores ?? runner.earned?.(next);
    const parts = [1, ...before.map((sofar, by) => after![by]! - sofar)];
    const sums = parts.map((part, at) => (odds.get(name)?.[at] ?? 0) + part * branches.probability());
    odds.set(name, sums);
  }

  try {
    forEachSuccessor(runner, branches, state, action, visit, seat);
    return odds;
  } catch {
    // The action has too many branches, rerolls without bound, or throws. Other laws report the real faults among
    // these.
    return undefined;
  }
}

/** Whether two lists of numbers differ only by the rounding of scores as large as `scale`. */
function areClose(ours: readonly number[], theirs: readonly number[], scale: number): boolean {
  return ours.every((one, at) => Math.abs(one - theirs[at]!) <= ROUNDING * Math.abs(one) + 1e-13 * scale);
}

/**
 * Whether each action in either list has one with the same distribution in the other. An action whose distribution is
 * unknown may match any.
 */
function sameTransitions(ours: Transitions, theirs: Transitions, scale: number): boolean {
  const same = (one: Odds, other: Odds | undefined): boolean =>
    one.size === other?.size &&
    [...one].every(([name, parts]) => other.has(name) && areClose(parts, other.get(name)!, scale));
  const unknownIn = (transitions: Transitions): number => transitions.filter((odds) => !odds).length;
  const covers = (some: Transitions, others: Transitions): boolean =>
    unknownIn(some) > unknownIn(others) ||
    others.every((odds, at) => !odds || same(odds, some[at]) || some.some((one) => same(odds, one)));
  return covers(ours, theirs) && covers(theirs, ours);
}
