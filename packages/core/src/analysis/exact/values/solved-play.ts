// Turns a solver's values into actions, for a solution's `policy` and `advise`. The solver explores only the states
// that the start's value needs, and lets the lowest actor go first. A real rival may play anything, and seats that act
// at once may do so in any order, so more states are explored on demand.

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

/** Play does not explore further for a state whose bounds are this close, even if the tolerance is finer. */
const CLOSE_ENOUGH = 1e-6;

/** Chooses actions from a solver whose start has been solved. `game` has the true rules, which the solver's may wrap. */
export class SolvedPlay {
  /** The plan that the solver made for the start of the game. */
  private readonly rootPlan: Plan;
  /**
   * The choices at nodes that the root plan left unsettled. They never change, so a state always gets one answer.
   */
  private readonly adopted = new Map<number, number>();
  private canExplore: boolean;

  constructor(
    private readonly solver: Solver,
    private readonly game: Runner,
    /** Whether exploring has so far made the bounds meet. If not, play explores only for states that no plan covers. */
    private boundsMeet: boolean,
  ) {
    this.rootPlan = solver.plan;
    this.canExplore = game.seats > 1;
  }

  /**
   * Returns the best action for `seat`, which the solver knows as seat `side`. In a game whose state alone says whose
   * turn it is, the action is for the seat whose turn it is.
   */
  actionOf(state: unknown, seat: number | undefined, side: number): unknown {
    const { game, solver, rootPlan, adopted } = this;
    if (game.namesSeats && seat !== undefined && seat !== game.actor(state)) return this.outOfOrder(state, seat, side);
    const plan = this.planFor(state);
    if (plan === rootPlan) return bestAction(solver, rootPlan, state);
    return bestAction(solver, { ...plan, choiceAt: (node) => adopted.get(node) ?? rootPlan.choiceAt(node) }, state);
  }

  /** Returns a plan for a state, first exploring around the state if that is needed and the budget allows. */
  private planFor(state: unknown): Plan {
    const { solver, rootPlan, adopted } = this;
    if (!this.canExplore && adopted.size === 0) return rootPlan;
    let node = solver.space.find(state);
    if (adopted.has(node)) return solver.plan;
    if (this.isSettled(rootPlan, node) || !this.canExplore || solver.isSpent()) return rootPlan;
    try {
      solver.focus(state);
    } catch (thrown) {
      if (!isBeyondSolving(thrown)) throw thrown;
      this.canExplore = false;
      return rootPlan;
    }
    const { plan } = solver;
    node = solver.space.find(state);
    this.boundsMeet &&= this.isSettled(plan, node);
    // Mixing equally good choices from different plans could make a loop, so all that a plan settles is adopted at
    // once.
    for (let other = 0; other < solver.space.graph.size; other++)
      if (!adopted.has(other) && this.isSettled(plan, other) && !this.isSettled(rootPlan, other))
        adopted.set(other, plan.choiceAt(other));
    return plan;
  }

  /** Returns whether a plan knows a node well enough that exploring further is not worthwhile. */
  private isSettled(plan: Plan, node: number): boolean {
    if (!plan.covers(node)) return false;
    const { values } = plan;
    const [lower, upper] = [values[2 * node]!, -values[2 * node + 1]!];
    return !this.boundsMeet || lower === upper || upper - lower <= Math.max(this.solver.tolerance, CLOSE_ENOUGH);
  }

  /** Returns the best action of a seat that acts before a lower-numbered one, by looking one step ahead. */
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
      let [guarantee, ends, stays] = [0, 0, 0];
      const visit = (next: unknown): void => {
        const chance = branches.probability();
        const outcome = solver.runner.outcome(next);
        guarantee += chance * (outcome ? (1 - 2 * side) * outcome.scores[0]! : this.guaranteeIn(next, side));
        if (outcome) ends += chance;
        else if (equal(next, state)) stays += chance;
      };
      const restart = (): void => void ([guarantee, ends, stays] = [0, 0, 0]);
      loops.forEach(() => successor(game, state, action, branches.dice, seat), visit, restart);
      // An action that changes nothing seems to be worth as much as the state, but repeating it never collects that
      // value.
      return { action, guarantee: stays > 1 - 1e-12 || Number.isNaN(guarantee) ? -Infinity : guarantee, ends };
    });
    return frozenCopy(rated.sort((a, b) => b.guarantee - a.guarantee || b.ends - a.ends)[0]!.action);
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
  /** The probability that the action ends the game. */
  readonly ends: number;
}

/**
 * Returns the plan's action in a state. Where the plan has none for this very state, it returns the first by `rank`.
 */
function bestAction(solver: Solver, plan: Plan, state: unknown): unknown {
  const { runner, space } = solver;
  const node = runner.key ? -1 : space.find(state);
  const choice = plan.choiceAt(node);
  if (choice === -1) return rank(solver, plan, state)[0]!.action;
  return frozenCopy(runner.actions(space.stateOf(node))[choice - space.graph.firstChoice[node]!]);
}

/** Lists a state's actions with bounds on seat 0's score after each, with the best action for the actor first. */
export function rank(solver: Solver, plan: Plan, state: unknown): { action: unknown; score: Bounds }[] {
  const { runner, space } = solver;
  const [seat, rival] = runner.actor(state) === 0 ? ([0, 1] as const) : ([1, 0] as const);
  const prospects = requireActions(runner, state)
    .map((action) => prospectOf(solver, plan, state, action))
    .sort(
      (a, b) => b.guarantees[seat] - a.guarantees[seat] || a.guarantees[rival] - b.guarantees[rival] || b.ends - a.ends,
    );

  // The solver's own choice goes first, because an action that only ties with it may loop for ever. The choice is
  // recognized by its odds, since it was made in the first state with this key, whose actions may have other names.
  const choice = plan.choiceAt(space.find(state));
  const odds = choice !== -1 && oddsOfChoice(space, choice);
  const planned = odds ? prospects.findIndex((prospect) => sameOdds(prospect.odds, odds)) : -1;
  if (planned > 0) prospects.unshift(...prospects.splice(planned, 1));
  return prospects.map(({ action, guarantees }) => ({
    action: frozenCopy(action),
    score: solver.boundsOf(...guarantees),
  }));
}

/**
 * Looks one step ahead of an action. The guarantees are for the whole final score, including what has been earned. A
 * next state that has no value yet could end with any score in the range.
 */
function prospectOf({ space, unexplored }: Solver, { values }: Plan, state: unknown, action: unknown): Prospect {
  const isKnown = (node: number): boolean => node >= 0 && 2 * node + 2 < values.length;
  // The score range of a state with no value already includes what the state has earned, which must not count twice.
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
