import { someActions } from '../../../engine/policies.js';
import { frozenCopy } from '../../../json/copy.js';
import type { Bounds } from '../bounds.js';
import { ENDS, type Odds, oddsOfAction, oddsOfChoice, sameOdds } from '../explore/odds.js';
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

/** The guarantees are of the whole score. A next state that has no value yet could end with any score in the range. */
function prospectOf({ space, unexplored }: Solver, { values }: Plan, state: unknown, action: unknown): Prospect {
  const isKnown = (node: number): boolean => node >= 0 && 2 * node + 2 < values.length;
  // What the states with no value yet have earned is in their range already, and must not count twice.
  let counted = 0;
  const odds = oddsOfAction(
    space,
    state,
    action,
    (next, node, chance) => {
      if (!isKnown(node)) counted += chance * space.earnedIn(next);
    },
    () => (counted = 0),
  );
  const whole = (seat: 0 | 1): number => {
    let sum = (1 - 2 * seat) * (space.earnedIn(state) + odds.gain - counted);
    for (const [node, chance] of odds.to)
      if (node !== ENDS)
        sum += Math.max(chance, Number.MIN_VALUE) * (isKnown(node) ? values[2 * node + seat]! : unexplored[seat]);
    return Number.isNaN(sum) ? -Infinity : sum;
  };
  return { action, odds, guarantees: [whole(0), whole(1)], ends: odds.to.get(ENDS) ?? 0 };
}
