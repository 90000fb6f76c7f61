import type { Added } from '../../api/added-members.js';
import { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes, Policy } from '../../game/game.js';
import { equal } from '../../json/compare.js';
import { show } from '../../json/show.js';
import { admitChoice, withWarnings } from '../../runner/policies.js';
import { checkedFrom, checkedState, type Runner, runnerOf } from '../../runner/runner.js';
import { aFunction, checkOptions, orNone } from '../../validation/options.js';
import { evaluate } from './evaluate.js';
import { bestPlayFraction } from './fractions/best-play.js';
import { orWarning } from './fractions/rationals.js';
import { ROOT } from './graph/graph.js';
import { type Bounds, type ExactOptions, FRACTION_OPTIONS, type FractionOptions, type Progress } from './options.js';
import { rank, SolvedPlay } from './values/solved-play.js';
import { Solver } from './values/solver.js';
import { halfSolved, mendOf, peekWarnings, shortfallIn, withShortfall } from './warnings.js';

/** An action, with seat 0's expected score if it is played and best play follows. */
export interface Advice<T extends GameTypes = GameTypes> {
  readonly action: T['action'];
  readonly score: Bounds;
}

/** Best play: its value, and how to get it. */
export interface Solution<T extends GameTypes = GameTypes> extends Added<SolutionAdditions<T>> {
  /** Seat 0's expected score under best play. */
  readonly score: Bounds;
  /** With `fractions`, that score in lowest terms, as `'4/7'` or `'3'`; or `null`, and `warnings` says why. */
  readonly fraction?: string | null;
  readonly converged: boolean;
  /** How many unfinished states were explored. */
  readonly states: number;
  /** Gets seat 0 at least the lower bound, and as seat 1 holds it to the upper. Among equals it finishes sooner.
   * It is the `baseline` itself where the lower bound is the baseline's. */
  readonly policy: Policy<T>;
  /** The actions of a state's lowest actor, its best first. It explores further where it must, within `maxStates`. */
  advise(this: void, state: T['state']): Advice<T>[];
}

interface SolutionAdditions<T extends GameTypes> {
  /** Reasons to doubt that this answers the question that was meant. Show them with the score. */
  readonly warnings: string[];
  /** Each explored, unfinished state, once for each key. It explores no further, so bounds off best play may be wide. */
  decisions(this: void): Iterable<{ readonly state: T['state']; readonly advice: Advice<T>[] }>;
}

/** The options of `solve`: those of every exact tool, `fractions`, and a policy to start from. */
export interface SolveOptions<T extends GameTypes = GameTypes> extends FractionOptions<T> {
  /** For one seat: a policy that is evaluated first, with a budget of its own, so that the lower bound starts at its score. */
  readonly baseline?: Policy<T> | undefined;
}

/** Best play, for one seat, or for two who see everything and whose scores sum to a constant. */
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
    const from = checkedFrom(runner, options.from);
    return bestPlayFraction(solver, { from, goOn: () => goOn({ states: space.explored, score }) }, () => {
      // This also checks the key and the scores of the states that the bounds did not need.
      if (space.explored > explored) ({ score, converged } = solver.solveRoot());
    });
  }
  const exact = options.fractions ? orWarning(proveFraction) : undefined;
  const shortfall = converged ? undefined : shortfallIn(space, 'score');
  const play = new SolvedPlay(solver, runner, converged);
  // A program may call the policy with a state alone.
  const policy: Policy = (state, context) => play.actionOf(state, context?.seat, context?.seat);
  if (shortfall) withWarnings(policy, [halfSolved(runner, score, mendOf(shortfall, stopped))]);
  const solution: Solution<T> = {
    score,
    ...(exact && { fraction: exact.value }),
    converged,
    states: space.explored,
    warnings: [
      ...peekWarnings(runner, space.branches.shuffled, solver.severalActors),
      ...(shortfall?.loops ?? []),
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

/** What a lone seat is sure to get by a policy, which best play must then get too. */
export function provedScore(game: Game, policy: Policy, options: ExactOptions): number {
  const runner = runnerOf(game);
  if (runner.seats > 1) {
    throw new RollstepError(
      'invalid-argument',
      `${runner.id} has two seats, and a policy's own score proves nothing against a better rival. Leave out baseline, which is for one seat.`,
    );
  }
  const { from, tolerance, maxStates, onProgress } = options;
  // The policy's upper bound is none on best play.
  const report = ({ states, score }: Progress): unknown =>
    onProgress?.({ states, score: { lower: score!.lower, upper: runner.scoreRange[1] } });
  const played = runner.refuses || runner.namesSeats ? keptToListed(runner, policy) : policy;
  return evaluate(game, played, { from, tolerance, maxStates, onProgress: report }).score.lower;
}

/** The solver's upper bound covers only the listed actions, so a policy that plays others could pass it. */
function keptToListed(runner: Runner, policy: Policy): Policy {
  return (state, context) => {
    const action = admitChoice(runner, state, 0, policy(runner.copy.run(state), context));
    if (runner.actions(state).some((listed) => equal(listed, action))) return action;
    throw new RollstepError(
      'invalid-argument',
      `The baseline chose ${show(action)} in ${show(state)}, but solve plays only what actions lists. Keep the baseline to those.`,
    );
  };
}

/** Each explored state with its ranked actions, made as it is asked for. It explores nothing, so bounds may be wide. */
export function* decisionsOf(
  solver: Solver,
): Generator<{ state: unknown; advice: { action: unknown; score: Bounds }[] }> {
  const { space } = solver;
  const { graph } = space;
  // The caller may ask for advice meanwhile, which grows the graph.
  const { size } = graph;
  for (let node = ROOT + 1; node < size; node++) {
    if (!graph.isExplored(node) || graph.standIns.has(node)) continue;
    const state = space.stateOf(node);
    yield { state, advice: rank(solver, solver.plan, state) };
  }
}
