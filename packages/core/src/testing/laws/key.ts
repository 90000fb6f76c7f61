import { canonical } from '../../json/canonical.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { createBranches } from '../../random/branches.js';
import { LAWS } from '../../runner/laws.js';
import { forEachSuccessor, type Runner } from '../../runner/runner.js';
import { anytimeOf } from '../trial.js';
import { under, Violation } from '../violation.js';
import { checkShape } from './schemas.js';

const MAX_REMEMBERED = 50_000;

/** All of a state that its key must decide. */
interface Behaviour {
  /** With `earned`, only whether there is one. */
  readonly outcome: unknown;
  /** At the end, the part of each score that `earned` leaves out. */
  readonly unearned: readonly number[];
  /** The size of its scores so far, which rounding grows with. */
  readonly scale: number;
  readonly actors: readonly number[];
  readonly actions: readonly Prospects[];
  readonly anytime: readonly Prospects[];
}

/** Compares each state with the first that had its key, from this game or an earlier one. */
export function keyLaw(runner: Runner): (state: unknown) => void {
  const keyOf = runner.key;
  if (!keyOf) return () => {};
  const firsts = new Map<string, { state: unknown; behaviour?: Behaviour; unknown?: Set<string> }>();

  return (state) => {
    const own = under(LAWS.key, () => keyOf(state));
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
  const prospects = (actions: readonly unknown[], seat: number): Prospects =>
    prospectsOf(runner, state, frozenCopy(actions), seat, unknown);
  return {
    outcome: runner.earned ? outcome !== null : outcome,
    unearned: outcome ? earned.map((sofar, seat) => outcome.scores[seat]! - sofar) : [],
    scale: Math.max(1, ...earned.map(Math.abs)),
    actors,
    actions: actors.map((seat) => prospects(runner.actions(state, seat), seat)),
    anytime: outcome ? [] : anytimeOf(runner, state).map(prospects),
  };
}

function differenceOf(runner: Runner, ours: Behaviour, theirs: Behaviour): string | undefined {
  const scale = Math.max(ours.scale, theirs.scale);
  const sameFor = (list: 'actions' | 'anytime'): boolean =>
    ours[list].every((prospects, at) => sameProspects(prospects, theirs[list][at]!, scale));
  if (!equal(ours.outcome, theirs.outcome) || !areClose(ours.unearned, theirs.unearned, scale)) return 'outcome';
  if (!equal(ours.actors, theirs.actors)) return runner.namesSeats ? 'actors' : 'actor';
  if (!sameFor('actions')) return 'odds of what comes next';
  return sameFor('anytime') ? undefined : 'odds of what follows an anytime action';
}

// What an action may lead to, as far as a key can tell.

const MAX_BRANCHES = 500;
const ROUNDING = 1e-9;

/** For each next key, its chance, and then what it is expected to add to each seat's `earned`. */
type Odds = ReadonlyMap<string, readonly number[]>;

/** The odds of each of a seat's actions, where they can be worked out. */
export type Prospects = readonly (Odds | undefined)[];

/**
 * Odds are compared, not single draws, so that a key may sort a hand that is picked from. Finding that an action has too
 * many branches is slow, so it is noted in `unknown`, and not tried again.
 */
export function prospectsOf(
  runner: Runner,
  state: unknown,
  actions: readonly unknown[],
  seat: number,
  unknown: Set<string>,
): Prospects {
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
    // With `earned`, an end is told by what it adds, since its result may well depend on the whole score.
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
    // Too many branches, a loop that rerolls, or a rule that throws: that is another law's business.
    return undefined;
  }
}

/** Whether two lists of numbers differ only by the rounding of scores as large as `scale`. */
export function areClose(ours: readonly number[], theirs: readonly number[], scale: number): boolean {
  return ours.every((one, at) => Math.abs(one - theirs[at]!) <= ROUNDING * Math.abs(one) + 1e-13 * scale);
}

/** Whether each action of one has its like among the other's, as far as is known. */
export function sameProspects(ours: Prospects, theirs: Prospects, scale: number): boolean {
  const same = (one: Odds, other: Odds | undefined): boolean =>
    one.size === other?.size &&
    [...one].every(([name, parts]) => other.has(name) && areClose(parts, other.get(name)!, scale));
  const unknownIn = (prospects: Prospects): number => prospects.filter((odds) => !odds).length;
  const covers = (some: Prospects, others: Prospects): boolean =>
    unknownIn(some) > unknownIn(others) ||
    others.every((odds, at) => !odds || same(odds, some[at]) || some.some((one) => same(odds, one)));
  return covers(ours, theirs) && covers(theirs, ours);
}
