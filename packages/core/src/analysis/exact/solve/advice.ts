import { someActions } from '../../../engine/policies.js';
import { frozenCopy } from '../../../json/copy.js';
import type { Bounds } from '../bounds.js';
import { type Odds, oddsOfAction, oddsOfChoice, sameOdds } from '../explore/odds.js';
import type { Plan, Solver } from './solver.js';

/** An action, with where it leads, and what each seat can then guarantee. */
interface Prospect {
  readonly action: unknown;
  readonly odds: Odds;
  readonly guarantees: readonly [number, number];
  /** The chance that it ends the game. */
  readonly ends: number;
}

/** The solver's action in a state. Where it has not been, the best by what it knows of the next states. */
export function bestAction(solver: Solver, plan: Plan, state: unknown): unknown {
  const { runner, space } = solver;
  const node = runner.key ? -1 : space.find(state);
  const choice = plan.choiceAt(node);
  if (choice === -1) return rank(solver, plan, state)[0]!.action;
  return frozenCopy(runner.actions(space.stateOf(node))[choice - space.graph.firstChoice[node]!]);
}

/** A state's actions, the best for its actor first. */
export function rank(solver: Solver, plan: Plan, state: unknown): { action: unknown; score: Bounds }[] {
  const { runner, space } = solver;
  const [seat, rival] = runner.actor(state) === 0 ? ([0, 1] as const) : ([1, 0] as const);
  const prospects = someActions(runner, state)
    .map((action) => prospectOf(solver, plan, state, action))
    .sort(
      (a, b) => b.guarantees[seat] - a.guarantees[seat] || a.guarantees[rival] - b.guarantees[rival] || b.ends - a.ends,
    );

  // The solver's own choice goes first: an action that only ties with it may loop for ever. It is known by its
  // odds, since it was made in the first state with this key, whose actions may have other names.
  const choice = plan.choiceAt(space.find(state));
  const odds = choice !== -1 && oddsOfChoice(space, choice);
  const first = odds ? prospects.findIndex((prospect) => sameOdds(prospect.odds, odds)) : -1;
  if (first > 0) prospects.unshift(...prospects.splice(first, 1));
  return prospects.map(({ action, guarantees }) => ({
    action: frozenCopy(action),
    score: solver.boundsOf(...guarantees),
  }));
}

function prospectOf({ space, unexplored }: Solver, { values }: Plan, state: unknown, action: unknown): Prospect {
  const odds = oddsOfAction(space, state, action);
  let [first, second, ends] = [0, 0, 0];
  for (const [node, chance] of odds) {
    const finished = typeof node === 'string';
    first += chance * (finished ? Number(node) : (values[2 * node] ?? unexplored[0]));
    second += chance * (finished ? -Number(node) : (values[2 * node + 1] ?? unexplored[1]));
    if (finished) ends += chance;
  }
  return { action, odds, guarantees: [first, second], ends };
}
