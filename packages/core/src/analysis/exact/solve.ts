// The public face of the solver (values/solver.ts), which finds best play in a Markov decision process, or in a
// turn-based stochastic game of two seats. It assumes that nothing is hidden, and that the scores of two seats sum to a
// constant.

import type { Added } from '../../api/added-members.js';
import { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes, Policy } from '../../game/game.js';
import { equal } from '../../json/compare.js';
import { show } from '../../json/show.js';
import { validateChoice, withWarnings } from '../../runner/policies.js';
import { checkedStartState, checkedState, type Runner, runnerOf } from '../../runner/runner.js';
import { aFunction, checkOptions, orNone } from '../../validation/options.js';
import { evaluate } from './evaluate.js';
import { bestPlayFraction } from './fractions/best-play.js';
import { orWarning } from './fractions/rationals.js';
import { ROOT } from './graph/graph.js';
import { type Bounds, type ExactOptions, FRACTION_OPTIONS, type FractionOptions, type Progress } from './options.js';
import { rank, SolvedPlay } from './values/solved-play.js';
import { Solver } from './values/solver.js';
import { halfSolved, longRunWarnings, mendOf, peekWarnings, shortfallIn, withShortfall } from './warnings.js';

/** An action, with seat 0's expected score if it is played and best play follows. */
export interface Advice<T extends GameTypes = GameTypes> {
  readonly action: T['action'];
  readonly score: Bounds;
}

/** The expected score under best play, with a policy and advice that achieve it. */
export interface Solution<T extends GameTypes = GameTypes> extends Added<SolutionAdditions<T>> {
  /** Seat 0's expected score under best play. */
  readonly score: Bounds;
  /**
   * With `fractions`, the score in lowest terms, as `'4/7'` or `'3'`. It is `null` if it could not be found, and
   * `warnings` says why.
   */
  readonly fraction?: string | null;
  /** Whether the bounds are within the tolerance of each other. */
  readonly converged: boolean;
  /** How many unfinished states were explored. */
  readonly states: number;
  /**
   * A policy that gets seat 0 at least the lower bound, and as seat 1 holds seat 0 to the upper bound. Among equally
   * good actions it prefers to finish sooner. It is the `baseline` itself if the lower bound came from the baseline.
   */
  readonly policy: Policy<T>;
  /**
   * Ranks the actions of the lowest seat that can act in a state, best first. It explores further where it must, within
   * `maxStates`.
   */
  advise(this: void, state: T['state']): Advice<T>[];
}

interface SolutionAdditions<T extends GameTypes> {
  /** Reasons to doubt that the result answers the question that was meant. Show them with the score. */
  readonly warnings: string[];
  /**
   * Lists each explored, unfinished state with its advice, once for each key. It explores no further, so the bounds may
   * be wide in states that best play avoids.
   */
  decisions(this: void): Iterable<{ readonly state: T['state']; readonly advice: Advice<T>[] }>;
}

/** The options of `solve`: those of every exact tool, `fractions`, and a policy to start from. */
export interface SolveOptions<T extends GameTypes = GameTypes> extends FractionOptions<T> {
  /**
   * A policy that is evaluated first, with a budget of its own, so that the lower bound starts at its score. It is only
   * for games with one seat. There is none by default.
   */
  readonly baseline?: Policy<T> | undefined;
}

/**
 * Finds best play for one seat, or for two seats that see everything and whose scores sum to a constant.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { solve } from 'rollstep/analysis';
 * import { z } from 'zod';
 *
 * // The player has two rolls of a die in which to get a six.
 * const game = defineGame({
 *   id: 'six',
 *   version: 1,
 *   state: z.object({ face: z.int(), rolls: z.int() }),
 *   action: z.literal('roll'),
 *   setup: () => ({ face: 0, rolls: 0 }),
 *   actions: () => ['roll'],
 *   apply(state, _, { dice }) {
 *     state.face = dice.int(1, 6);
 *     state.rolls += 1;
 *   },
 *   outcome({ face, rolls }) {
 *     if (face === 6) return { result: 'won', scores: [1] };
 *     return rolls === 2 ? { result: 'lost', scores: [0] } : null;
 *   },
 * });
 * const best = solve(game, { fractions: true });
 * console.log(best.fraction, best.advise({ face: 0, rolls: 0 })[0].action); // 11/36 roll
 * ```
 */
export function solve<T extends GameTypes>(game: Game<T>, options: NoInfer<SolveOptions<T>> = {}): Solution<T> {
  const runner = runnerOf(game);
  checkOptions('solve', options, { ...FRACTION_OPTIONS, baseline: orNone(aFunction) }, arguments[2]);
  const { onProgress, baseline } = options;
  let stopped = false;
  const goOn = (progress: Progress): boolean => !(stopped ||= onProgress?.(progress) === false);
  const solver = new Solver(runner, { ...options, onProgress: goOn });
  const { space } = solver;
  if (baseline) solver.baseline = provedScore(game, baseline as Policy, { ...options, onProgress: goOn });
  let { score, converged } = solver.solveRoot();

  function proveFraction(): string {
    const { explored } = space;
    const from = checkedStartState(runner, options.from);
    return bestPlayFraction(solver, { from, goOn: () => goOn({ states: space.explored, score }) }, () => {
      // Solving again also checks the key and the scores of the states that were explored only for the fraction.
      if (space.explored > explored) ({ score, converged } = solver.solveRoot());
    });
  }
  const exact = options.fractions ? orWarning(proveFraction) : undefined;
  const shortfall = converged ? undefined : shortfallIn(space, 'score');
  const play = new SolvedPlay(solver, runner, converged);
  // A program may call the policy with a state alone.
  const policy: Policy = (state, context) => play.actionOf(state, context?.seat, context?.seat);
  const longRuns = shortfall?.isOverBudget ? longRunWarnings(space) : [];
  if (shortfall) withWarnings(policy, [halfSolved(runner, score, [mendOf(shortfall, stopped), ...longRuns].join(' '))]);
  const solution: Solution<T> = {
    score,
    ...(exact && { fraction: exact.value }),
    converged,
    states: space.explored,
    warnings: [
      ...peekWarnings(runner, space.branches.shuffled, solver.severalActors),
      ...(shortfall?.loops ?? []),
      ...longRuns,
      ...(exact?.warnings ?? []),
    ],
    policy: baseline && solver.restsOnBaseline ? baseline : policy,
    decisions: () => decisionsOf(solver),
    advise(given) {
      const state = checkedState(runner, "advise's argument", given);
      if (runner.outcome(state)) return [];
      solver.focus(state);
      return rank(solver, solver.plan, state);
    },
  };
  return withShortfall(solution, shortfall);
}

/**
 * Returns a lower bound on a policy's expected score in a game with one seat, which is a lower bound on best play too.
 */
function provedScore(game: Game, policy: Policy, options: ExactOptions): number {
  const runner = runnerOf(game);
  if (runner.seats > 1) {
    throw new RollstepError(
      'invalid-argument',
      `${runner.id} has two seats, and a policy's own score proves nothing against a better rival. Leave out baseline, which is for one seat.`,
    );
  }
  const { from, tolerance, maxStates, onProgress } = options;
  // The policy's upper bound does not bound best play, so progress reports the top of the score's range.
  const report = ({ states, score }: Progress): unknown =>
    onProgress?.({ states, score: { lower: score!.lower, upper: runner.scoreRange[1] } });
  const played = runner.refuses || runner.namesSeats ? keptToListed(runner, policy) : policy;
  return evaluate(game, played, { from, tolerance, maxStates, onProgress: report }).score.lower;
}

/**
 * Wraps a policy so that it throws if it plays an unlisted action. The solver's upper bound covers only the listed
 * actions, so such a policy could exceed it.
 */
function keptToListed(runner: Runner, policy: Policy): Policy {
  return (state, context) => {
    const action = validateChoice(runner, state, 0, policy(runner.copy.run(state), context));
    if (runner.actions(state).some((listed) => equal(listed, action))) return action;
    throw new RollstepError(
      'invalid-argument',
      `The baseline chose ${show(action)} in ${show(state)}, but solve plays only what actions lists. Keep the baseline to those.`,
    );
  };
}

/** Yields each explored state with its ranked actions, lazily. It explores nothing, so the bounds may be wide. */
function* decisionsOf(solver: Solver): Generator<{ state: unknown; advice: { action: unknown; score: Bounds }[] }> {
  const { space } = solver;
  const { graph } = space;
  // The caller may ask for advice between two yields, which grows the graph, so its size is read once.
  const { size } = graph;
  for (let node = ROOT + 1; node < size; node++) {
    if (!graph.isExplored(node) || graph.standIns.has(node)) continue;
    const state = space.stateOf(node);
    yield { state, advice: rank(solver, solver.plan, state) };
  }
}
