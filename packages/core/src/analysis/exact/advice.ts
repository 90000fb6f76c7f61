import { someActions } from '../../engine/policies.js';
import { shareOf } from '../../engine/rules.js';
import { forEachSuccessor } from '../../engine/successors.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { createBranches } from '../../random/branches.js';
import type { Bounds } from './options.js';
import type { Shares } from './shares.js';
import type { Solver } from './solver.js';

/** An action, with the chance of each node that it leads to, and what each side is then sure of. */
interface Prospect {
  readonly action: unknown;
  readonly odds: Record<string, number>;
  readonly sure: readonly [number, number];
}

/** The solver's action in a state. Where it has not been, the best by what it knows of the next states. */
export function bestAction(solver: Solver, shares: Shares, state: unknown): unknown {
  const settled = solver.rules.definition.key ? undefined : settledChoice(solver, shares, state);
  return settled ? settled.action : rank(solver, shares, state)[0]!.action;
}

/** A state's actions, the best for its actor first. */
export function rank(solver: Solver, shares: Shares, state: unknown): { action: unknown; score: Bounds }[] {
  const seat = solver.rules.actor(state);
  const prospects = someActions(solver.rules, state)
    .map((action) => prospectOf(solver, shares, state, action))
    .toSorted((a, b) => b.sure[seat]! - a.sure[seat]! || a.sure[1 - seat]! - b.sure[1 - seat]!);

  // The solver's own choice goes first: an action that only ties with it may be a free loop. It is known by its
  // odds, since it was made in the first state with this key, whose actions may have other names.
  const settled = settledChoice(solver, shares, state);
  const odds = settled && prospectOf(solver, shares, settled.state, settled.action).odds;
  const first = Math.max(
    0,
    prospects.findIndex((prospect) => equal(prospect.odds, odds)),
  );
  return [prospects[first]!, ...prospects.toSpliced(first, 1)].map(({ action, sure }) => ({
    action: frozenCopy(action),
    score: solver.boundsOf(...sure),
  }));
}

function settledChoice(
  { rules, space }: Solver,
  { choice }: Shares,
  state: unknown,
): { state: unknown; action: unknown } | undefined {
  const node = space.find(state);
  if ((choice[node] ?? -1) === -1) return undefined;
  const first = space.stateOf(node);
  return { state: first, action: rules.actions(first)[choice[node]!] };
}

function prospectOf(solver: Solver, shares: Shares, state: unknown, action: unknown): Prospect {
  const { rules, space } = solver;
  const branches = createBranches();
  const odds: Record<string, number> = {};
  const sure: [number, number] = [0, 0];
  forEachSuccessor(rules, branches, state, action, (next) => {
    const chance = branches.probability();
    const outcome = rules.outcome(next);
    const node = outcome ? -1 : space.find(next);
    const share = outcome && shareOf(rules, outcome.scores[0]!);
    sure[0] += chance * (share ?? shares.sure[0][node] ?? 0);
    sure[1] += chance * (share === null ? (shares.sure[1][node] ?? 0) : 1 - share);
    const name = outcome ? `end ${share}` : node;
    odds[name] = (odds[name] ?? 0) + chance;
  });
  for (const name in odds) odds[name] = Math.fround(odds[name]!);
  return { action, odds, sure };
}
