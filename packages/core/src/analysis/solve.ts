import type { Game, GameTypes, Policy } from '../engine/game.js';
import { rulesOf } from '../engine/rules.js';
import { checkedState } from '../engine/successors.js';
import { bestAction, rank } from './exact/advice.js';
import type { Bounds, ExactOptions } from './exact/options.js';
import { Solver } from './exact/solver.js';

/** An action, with seat 0's expected score if it is played and best play follows. */
export interface Advice<T extends GameTypes = GameTypes> {
  readonly action: T['action'];
  readonly score: Bounds;
}

export interface Solution<T extends GameTypes = GameTypes> {
  /** Seat 0's expected score under best play. */
  readonly score: Bounds;
  readonly converged: boolean;
  /** How many unfinished states were explored. */
  readonly states: number;
  /** Reasons to doubt that the answer is to the question that was meant, each a sentence or two. */
  readonly warnings: string[];
  /** Gets seat 0 at least the lower bound, and as seat 1 holds it to the upper. It acts in any state. */
  readonly policy: Policy<T>;
  /** A state's actions, the best for its actor first. It explores further where it must, within `maxStates`. */
  advise(this: void, state: T['state']): Advice<T>[];
}

/** Best play, for one seat, or for two who see everything and whose scores sum to a constant. */
export function solve<T extends GameTypes>(game: Game<T>, options: NoInfer<ExactOptions<T>> = {}): Solution<T> {
  const rules = rulesOf(game);
  const solver = new Solver(rules, options);
  const { score, converged } = solver.solveRoot();
  const { shares } = solver;
  return {
    score,
    converged,
    states: solver.space.explored,
    warnings: solver.warnings(),
    policy: (state) => bestAction(solver, shares, state),
    advise(state) {
      if (rules.outcome(checkedState(rules, "advise's argument", state))) return [];
      solver.focus(state);
      return rank(solver, solver.shares, state);
    },
  };
}
