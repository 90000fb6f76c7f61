// The warnings and errors of the exact tools: why bounds did not meet, what the user can do about it, and why a game
// cannot be solved.

import { RollstepError } from '../../api/errors.js';
import type { Outcome } from '../../game/definition.js';
import type { Rules } from '../../game/rules.js';
import { show } from '../../json/show.js';
import type { LoopFollower } from '../../random/branches.js';
import type { StoredState } from '../../script/stored-state.js';
import type { StateSpace } from './explore/state-space.js';
import { ROOT } from './graph/graph.js';
import { type Bounds, widthOf } from './options.js';

/**
 * Why an exact tool did not converge. If neither member gives a reason, the work was stopped or play can go on for
 * ever.
 */
export interface Shortfall {
  /** Whether the budget of states or memory ran out with states left to explore. */
  readonly isOverBudget: boolean;
  /**
   * A warning that names the draws of a reroll loop, if its unfollowed branches are likely enough to matter. Otherwise
   * the list is empty.
   */
  readonly loops: readonly string[];
}

const shortfalls = new WeakMap<object, Shortfall>();

/**
 * Records why a result did not converge, so that a front end can read the reason with `shortfallOf`. Returns the same
 * result.
 */
export function withShortfall<Result extends object>(result: Result, shortfall: Shortfall | undefined): Result {
  if (shortfall) shortfalls.set(result, shortfall);
  return result;
}

/** Returns why the result of an exact tool did not converge or is not complete. */
export const shortfallOf = (result: object): Shortfall => shortfalls.get(result) ?? { isOverBudget: false, loops: [] };

/** What a tool must determine in order to converge. Only a score depends on `scoreRange`. */
export type Needs = 'score' | 'chances' | 'every branch';

/** Returns a warning with advice if a reroll loop is what keeps the bounds on a score apart. */
export const loopWarnings = (space: StateSpace): readonly string[] => shortfallIn(space, 'score').loops;

/** Works out why a tool did not converge, from the state space that it explored. */
export function shortfallIn(space: StateSpace, needs: Needs): Shortfall {
  const { runner, loops, limits, explored } = space;
  const isOverBudget = space.isFull() && space.frontier(ROOT).length > 0;
  const [min, max] = runner.scoreRange;
  const stakes = { score: Math.max(1, max - min), chances: 1, 'every branch': Infinity }[needs];
  // Play may pass through a loop many times, and a little is left out each time.
  const matters = loops.mostLeft > 0 && loops.mostLeft * stakes * Math.max(1000, explored) > limits.tolerance;
  if (!matters) return { isOverBudget, loops: [] };
  if (needs === 'every branch') return { isOverBudget, loops: [loopWarning(runner, loops, CAP_REROLLS)] };
  const mend = stakes === Infinity ? LIMIT_SCORE : 'Make each reroll a step of its own.';
  return { isOverBudget, loops: [loopWarning(runner, loops, mend)] };
}

const LIMIT_SCORE =
  'The rest could have any score in scoreRange, which has an infinite end, and so has the bound. Make each reroll a step of its ' +
  'own, and give scoreRange finite ends, capping the score if need be. For solve, the range may stay if the running score is in earned and not in key.';

/** The advice about a reroll loop for a tool that needs every branch and every state. */
export const CAP_REROLLS =
  'Make each reroll a step of its own, and cap any total that the rerolls add to, so that the states have an end.';

/**
 * Returns a warning that names the draws of the reroll loop with the most unfollowed chance, followed by the advice
 * `mend`.
 */
export function loopWarning({ id }: Rules, loops: LoopFollower, mend: string): string {
  const draws = loops.loopingDraws();
  const subject =
    draws.length === 1 ? `The draw ${draws[0]} of ${id} is` : `The draws ${draws.join(' and ')} of ${id} are each`;
  return (
    `${subject} in a loop, with more branches than one step can follow, so up to ${loops.mostLeft.toPrecision(2)} ` +
    `of a step's chance was left out, whatever the budget of states. ${mend}`
  );
}

/** How many of the unexplored states are looked at, to tell whether a script's runs are long. */
const RUN_SAMPLE = 200;

/**
 * Returns a warning if the game is a script with no `key`, and most of the unexplored states lie two or more answers into a
 * run. Such states are told apart by their whole run, so they multiply.
 */
export function longRunWarnings(space: StateSpace): string[] {
  const { runner, graph } = space;
  if (!runner.script || runner.key) return [];
  const left = Array.from(space.frontier(ROOT)).filter((node) => !graph.standIns.has(node));
  const stride = Math.ceil(left.length / RUN_SAMPLE);
  const answered = left
    .filter((_, at) => at % stride === 0)
    .map((node) => (space.stateOf(node) as StoredState).script.run.answers?.length ?? 0);
  if (answered.filter((answers) => answers >= 2).length <= answered.length / 2) return [];
  return [
    `Most of the states left to explore are in the middle of a run, where ${runner.id} has no key, so each order of answers and ` +
      'draws counts as a state of its own. Give the script a key, keeping in the state every variable that decides the ' +
      'future, or return from the script sooner so that a run is shorter.',
  ];
}

/** Returns advice on what to do about bounds that did not meet. */
export function mendOf({ isOverBudget, loops }: Shortfall, wasStopped: boolean): string {
  const mends = [
    ...(wasStopped ? ['onProgress stopped the work: give it more time.'] : []),
    ...(isOverBudget ? ['Solve it with a higher maxStates.'] : []),
    ...loops,
  ];
  return (
    mends.join(' ') || 'No budget would help: play can go on for ever, or the tolerance is too fine for the scores.'
  );
}

/** Returns the warning that is attached to a policy whose solver did not converge. */
export function halfSolved({ id }: Rules, score: Bounds, mend: string): string {
  const [lower, upper, width] = [score.lower, score.upper, widthOf(score)].map((value) => Number(value.toPrecision(3)));
  return `This policy of ${id} is only half-solved: the bounds on its score are ${width} apart (${lower} to ${upper}), so it may play far from best. ${mend}`;
}

/** Returns warnings, for a game without `hidden`, about what best play sees and a real player probably would not. */
export function peekWarnings({ id }: Rules, shuffled: string | undefined, severalActors: boolean): string[] {
  const shuffles =
    `${id} calls ${shuffled} and has no hidden, so best play sees whatever the state keeps of the shuffled order. ` +
    'If a player could not, keep the deck as a pile and draw from it with take or deal.';
  const inOrder =
    `${id} has several actors at once and no hidden, so the lowest seat acts first and the others see what it did. ` +
    'If they choose in secret, give the game hidden.';
  return [...(shuffled === undefined ? [] : [shuffles]), ...(severalActors ? [inOrder] : [])];
}

/** Makes the error for a game that the exact tools cannot solve. Its message says what to use `instead`. */
export function unsolvable(reason: string, instead = 'simulate, with treeSearch for strong play'): RollstepError {
  return new RollstepError('unsolvable', `Cannot solve: ${reason}. Use ${instead}.`);
}

/** Whether an error says only that a game, or a step of it, is too much for the exact tools. */
export function isBeyondSolving(thrown: unknown): boolean {
  const code = (thrown as Partial<RollstepError> | undefined)?.code;
  return code === 'unsolvable' || code === 'too-many-branches';
}

/**
 * Throws unless the two seats' scores have the same sum in every outcome, so that one seat gains exactly what the other
 * loses.
 */
export function checkConstantSum(outcomes: Iterable<Outcome>): void {
  const all = Array.from(outcomes, ({ scores }) => scores as [number, number]);
  const [first] = all;
  const largest = all.reduce((most, [a, b]) => Math.max(most, Math.abs(a), Math.abs(b)), 0);
  const odd = all.find(([a, b]) => Math.abs(a + b - first![0] - first![1]) > 1e-12 * largest);
  if (odd)
    throw unsolvable(
      `the scores ${show(first)} and ${show(odd)} have different sums, and best play for two needs a constant one`,
    );
}
