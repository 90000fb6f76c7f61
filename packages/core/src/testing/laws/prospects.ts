// What an action may lead to, as far as a key can tell.
import type { Runner } from '../../engine/runner.js';
import { forEachSuccessor } from '../../engine/successors.js';
import { canonical } from '../../json/canonical.js';
import { createBranches } from '../../random/branches.js';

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
