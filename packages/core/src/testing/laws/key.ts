import { LAWS } from '../../engine/laws.js';
import type { Runner } from '../../engine/runner.js';
import { canonical } from '../../json/canonical.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { anytimeOf } from '../moves.js';
import { under, Violation } from '../violation.js';
import { areClose, type Prospects, prospectsOf, sameProspects } from './prospects.js';
import { checkShape } from './shapes.js';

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
