// Playing what a solver has found. The solver explores only what the value of the start needs, with the lowest actor
// first. A live rival may go anywhere, and seats that act at once may do so in any order, so play explores on demand.

import { RollstepError } from '../../../api/errors.js';
import { equal } from '../../../json/compare.js';
import { frozenCopy } from '../../../json/copy.js';
import { show } from '../../../json/show.js';
import { createBranches, LoopFollower } from '../../../random/branches.js';
import { requireActions } from '../../../runner/policies.js';
import { type Runner, successor } from '../../../runner/runner.js';
import { ENDS, type Odds, oddsOfAction, oddsOfChoice, sameOdds } from '../explore/key-check.js';
import type { Bounds } from '../options.js';
import { isBeyondSolving } from '../warnings.js';
import type { Plan, Solver } from './solver.js';

/** A state whose bounds are this close is not worth exploring for, even if the tolerance is finer. */
const CLOSE_ENOUGH = 1e-6;

/** Chooses actions from a solver whose start has been solved. `game` has the true rules, which the solver's may wrap. */
export class SolvedPlay {
  private readonly first: Plan;
  /** The choices of nodes that the first plan left unsettled. Once made they stay, so a state always gets one answer. */
  private readonly later = new Map<number, number>();
  private canExplore: boolean;

  constructor(
    private readonly solver: Solver,
    private readonly game: Runner,
    /** Whether exploring has so far brought bounds together. If not, only states that were never explored are. */
    private boundsMeet: boolean,
  ) {
    this.first = solver.plan;
    this.canExplore = game.seats > 1;
  }

  /** The best action of `seat`, whose side in the solver is `side`. Where the state tells whose turn it is, that seat's. */
  actionOf(state: unknown, seat: number | undefined, side: number): unknown {
    const { game, solver, first, later } = this;
    if (game.namesSeats && seat !== undefined && seat !== game.actor(state)) return this.outOfOrder(state, seat, side);
    const plan = this.planFor(state);
    if (plan === first) return bestAction(solver, first, state);
    return bestAction(solver, { ...plan, choiceAt: (node) => later.get(node) ?? first.choiceAt(node) }, state);
  }

  /** A plan that knows as much of a state as the budget allows. */
  private planFor(state: unknown): Plan {
    const { solver, first, later } = this;
    if (!this.canExplore && later.size === 0) return first;
    let node = solver.space.find(state);
    if (later.has(node)) return solver.plan;
    if (this.isSettled(first, node) || !this.canExplore || solver.isSpent()) return first;
    try {
      solver.focus(state);
    } catch (thrown) {
      if (!isBeyondSolving(thrown)) throw thrown;
      this.canExplore = false;
      return first;
    }
    const { plan } = solver;
    node = solver.space.find(state);
    this.boundsMeet &&= this.isSettled(plan, node);
    // Equally good choices of different plans could lead round in a circle, so all that a plan settles is taken at once.
    for (let other = 0; other < solver.space.graph.size; other++)
      if (!later.has(other) && this.isSettled(plan, other) && !this.isSettled(first, other))
        later.set(other, plan.choiceAt(other));
    return plan;
  }

  private isSettled(plan: Plan, node: number): boolean {
    if (!plan.covers(node)) return false;
    const { values } = plan;
    const [lower, upper] = [values[2 * node]!, -values[2 * node + 1]!];
    return !this.boundsMeet || lower === upper || upper - lower <= Math.max(this.solver.tolerance, CLOSE_ENOUGH);
  }

  /** The best action of a seat that acts before a lower one, by the values of the states that its actions lead to. */
  private outOfOrder(state: unknown, seat: number, side: number): unknown {
    const { game, solver } = this;
    const actors = game.actors(state);
    if (!actors.includes(seat))
      throw new RollstepError(
        'invalid-argument',
        `Best play was asked for seat ${show(seat)}, but it is the turn of seat ${actors.join(' and seat ')}.`,
      );
    const branches = createBranches();
    const loops = new LoopFollower(branches);
    const rated = requireActions(game, state, seat).map((action) => {
      let [sure, ends, stays] = [0, 0, 0];
      const visit = (next: unknown): void => {
        const chance = branches.probability();
        const outcome = solver.runner.outcome(next);
        sure += chance * (outcome ? (1 - 2 * side) * outcome.scores[0]! : this.guaranteeIn(next, side));
        if (outcome) ends += chance;
        else if (equal(next, state)) stays += chance;
      };
      const restart = (): void => void ([sure, ends, stays] = [0, 0, 0]);
      loops.forEach(() => successor(game, state, action, branches.dice, seat), visit, restart);
      // An action that changes nothing seems as good as the state is, but never gets its value.
      return { action, sure: stays > 1 - 1e-12 || Number.isNaN(sure) ? -Infinity : sure, ends };
    });
    return frozenCopy(rated.sort((a, b) => b.sure - a.sure || b.ends - a.ends)[0]!.action);
  }

  private guaranteeIn(state: unknown, side: number): number {
    const { space, unexplored } = this.solver;
    const plan = this.planFor(state);
    const node = space.find(state);
    if (!plan.covers(node)) return unexplored[side]!;
    return plan.values[2 * node + side]! + (1 - 2 * side) * space.earnedIn(state);
  }
}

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
  const prospects = requireActions(runner, state)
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
