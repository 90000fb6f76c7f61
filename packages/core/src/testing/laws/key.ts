import { LAWS } from '../../engine/laws.js';
import type { Runner } from '../../engine/runner.js';
import { forEachSuccessor } from '../../engine/successors.js';
import { canonical } from '../../json/canonical.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { createBranches } from '../../random/branches.js';
import { anytimeOf } from '../moves.js';
import { under, Violation } from '../violation.js';
import { checkShape } from './shapes.js';

const MAX_REMEMBERED = 50_000;
const MAX_BRANCHES = 500;

/** Compares each state with the first that had its key, from this game or an earlier one. */
export function keyLaw(runner: Runner): (state: unknown) => void {
  const keyOf = runner.key;
  if (!keyOf) return () => {};
  const firsts = new Map<string, { state: unknown; behaviour?: Record<string, unknown> }>();

  /** The chance of each next key. Odds are compared, not single draws, so that a key may sort a hand that is picked from. */
  function oddsOf(state: unknown, action: unknown, seat: number): string {
    const odds: Record<string, number> = {};
    const branches = createBranches(MAX_BRANCHES);
    try {
      forEachSuccessor(
        runner,
        branches,
        state,
        action,
        (next) => {
          const name = canonical(runner.outcome(next)) + canonical(keyOf!(next));
          odds[name] = (odds[name] ?? 0) + branches.probability();
        },
        seat,
      );
    } catch {
      // Too many branches, or a rule that throws: that is another law's business.
      return 'unknown';
    }
    return canonical(Object.fromEntries(Object.entries(odds).map(([name, chance]) => [name, Math.fround(chance)])));
  }

  function behaviourOf(state: unknown): Record<string, unknown> {
    const outcome = frozenCopy(runner.outcome(state));
    if (outcome) return { outcome };
    const oddsOfAll = (actions: readonly unknown[], seat: number): string[] =>
      [...new Set(frozenCopy(actions).map((action) => oddsOf(state, action, seat)))].sort();
    const actors = runner.actors(state);
    return {
      outcome,
      [runner.namesSeats ? 'actors' : 'actor']: actors,
      'odds of what comes next': actors.map((seat) => oddsOfAll(runner.actions(state, seat), seat)),
      'odds of what follows an anytime action': anytimeOf(runner, state).map(oddsOfAll),
    };
  }

  return (state) => {
    const own = under(LAWS.key, () => keyOf(state));
    checkShape('key', own);
    const name = canonical(own);
    const first = firsts.get(name);
    if (!first && firsts.size < MAX_REMEMBERED) firsts.set(name, { state });
    if (!first || equal(first.state, state)) return;

    const theirs = (first.behaviour ??= behaviourOf(first.state));
    const ours = behaviourOf(state);
    const differs = Object.keys(ours).find((aspect) => !equal(ours[aspect], theirs[aspect]));
    if (differs)
      throw new Violation(
        LAWS.key,
        `${show(state)} and ${show(first.state)} have one key, and differ in their ${differs}.`,
        first.state,
      );
  };
}
