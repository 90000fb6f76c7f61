// The exact model of a game: its whole graph again, with fractions in place of the rounded probabilities and rewards.
// The model uses the node numbers of the state space that it was built from.

import type { Fraction } from '../../../random/fraction.js';
import { successor } from '../../../runner/runner.js';
import type { StateSpace } from '../explore/state-space.js';
import { ROOT } from '../graph/graph.js';
import { findStronglyConnected } from '../graph/strongly-connected.js';
import {
  decimalOf,
  type Edges,
  LIMITS,
  limitExceeded,
  NoFraction,
  negative,
  ONE,
  type Rationals,
  ZERO,
} from './rationals.js';

/** A choice of the graph, with no rounding. */
export interface ExactChoice {
  readonly to: Edges;
  /** What the choice adds to seat 0's score. It is 0 unless the graph has rewards. */
  readonly reward: Fraction;
}

/** The choices at each node that the root leads to. A finished node has none. */
export type Model = ReadonlyMap<number, readonly ExactChoice[]>;

/** What may be done in a state: for each choice, the actions that it mixes and their exact chances. */
export type ExactChoices = (state: unknown) => readonly (readonly (readonly [action: unknown, chance: Fraction])[])[];

/** The state to start from, if any, and a callback that is polled during the work and returns false to stop it. */
export interface Exploring {
  readonly from: unknown;
  readonly goOn: () => boolean;
}

const PROGRESS_EVERY = { states: 10_000, branches: 100_000 };

/**
 * Explores the rest of a state space, and enumerates the dice of each choice again to get exact probabilities. Throws
 * `NoFraction` if the game cannot be explored whole.
 */
export function exactModel(
  space: StateSpace,
  choicesOf: ExactChoices,
  { from, goOn }: Exploring,
  math: Rationals,
): Model {
  const { runner, graph, branches, outcomes } = space;
  const model = new Map<number, ExactChoice[]>();
  const shared = new Map<string, Fraction>();
  let [followed, reportAt, mergesScores, hasRoundedScore] = [0, 0, false, false];

  /** Reduces a probability to lowest terms. Most probabilities occur many times, so each is stored only once. */
  function chanceOf(sum: Fraction): Fraction {
    const name = `${sum[0]}/${sum[1]}`;
    if (!shared.has(name)) shared.set(name, math.reduce(sum));
    return shared.get(name)!;
  }

  /**
   * Returns what seat 0 has earned in the next state, or 0 if the game is over, since the final score then counts.
   * Refuses a game whose key merges running scores that have been rounded.
   */
  function earnedAfter(next: unknown, node: number): Fraction {
    const score = outcomes.get(node)?.scores[0];
    const earned = score ?? space.earnedIn(next);
    mergesScores ||= score === undefined && earned !== space.earned[node];
    hasRoundedScore ||= !Number.isSafeInteger(earned) && Number(earned.toPrecision(15)) !== earned;
    if (mergesScores && hasRoundedScore) throw new NoFraction(ROUNDED_SCORE_REASON);
    return score === undefined ? decimalOf(earned) : ZERO;
  }

  function choiceOf(earned: number, mix: readonly (readonly [run: () => unknown, chance: Fraction])[]): ExactChoice {
    const chances = new Map<number, Fraction>();
    let reward = negative(decimalOf(earned));
    for (const [run, [ways, of]] of mix) {
      branches.forEach(() => {
        if (++followed > LIMITS.branches) throw limitExceeded(`${LIMITS.branches} branches of the dice`);
        const next = run();
        const [node, [top, bottom]] = [space.add(next, false), branches.fraction()];
        const [chance, known] = [[ways * top, of * bottom] as const, chances.get(node)];
        chances.set(node, known ? math.accumulate(known, chance) : chance);
        if (!model.has(node)) model.set(node, []);
        const after = graph.reward ? earnedAfter(next, node) : ZERO;
        if (after[0] !== 0n) reward = math.accumulate(reward, [chance[0] * after[0], chance[1] * after[1]]);
      });
    }
    return { to: Array.from(chances, ([node, sum]) => [node, chanceOf(sum)]), reward: math.reduce(reward) };
  }

  checkEnumerable(space);
  model.set(ROOT, [choiceOf(0, [[() => runner.copy.run(runner.start(branches.dice, undefined, from)), ONE]])]);
  let states = 0;
  // A Map's iterator also visits the keys that are added during the loop, so this is a breadth-first search.
  for (const node of model.keys()) {
    if (node === ROOT || outcomes.has(node)) continue;
    if (states++ % PROGRESS_EVERY.states === 0 || followed >= reportAt) {
      if (!goOn()) throw new NoFraction('onProgress stopped the work');
      reportAt = followed + PROGRESS_EVERY.branches;
    }
    if (!graph.isExplored(node)) {
      if (space.isFull()) throw new NoFraction('the game is not fully explored within maxStates');
      space.explore(node);
      checkEnumerable(space);
    }
    const state = space.stateOf(node);
    const seat = runner.actor(state);
    const runOf = (action: unknown) => (): unknown => successor(runner, state, action, branches.dice, seat);
    const mixes = choicesOf(state).map((mix) => mix.map(([action, chance]) => [runOf(action), chance] as const));
    model.set(
      node,
      mixes.map((mix) => choiceOf(space.earnedIn(state), mix)),
    );
  }
  return model;
}

const ROUNDED_SCORE_REASON =
  'the running score has been rounded, as 0.1 + 0.2 is, so states with one key do not differ by exactly what they have ' +
  'earned. Count it in whole numbers';

/** Throws `NoFraction` if the game has a reroll loop, whose branches never end, or has too many states. */
function checkEnumerable({ loops, explored }: StateSpace): void {
  if (loops.loop !== undefined)
    throw new NoFraction(`the draw ${loops.loopingDraws()[0]} is in a loop. Make each reroll a step of its own`);
  if (explored > LIMITS.states) throw limitExceeded(`${LIMITS.states} states`);
}

/**
 * Finds the strongly connected components among `nodes`, each listed after all those that it leads to. Edges to other
 * nodes are ignored.
 */
export function componentsOf(nodes: readonly number[], targetsOf: (node: number) => readonly number[]): number[][] {
  const placeOf = new Map(nodes.map((node, place) => [node, place]));
  const [firsts, target] = [[0], [] as number[]];
  for (const node of nodes) {
    for (const next of targetsOf(node)) if (placeOf.has(next)) target.push(placeOf.get(next)!);
    firsts.push(target.length);
  }
  const found = findStronglyConnected({
    size: nodes.length,
    target,
    start: (place) => firsts[place]!,
    end: (place) => firsts[place + 1]!,
  });
  return Array.from({ length: found.count }, (_, at) =>
    Array.from(found.nodes.subarray(found.starts[at], found.starts[at + 1]), (place) => nodes[place]!),
  );
}

/** Lists the strongly connected components of a model's unfinished nodes, and whether each contains a cycle. */
export function modelComponents(model: Model): { nodes: number[]; cyclic: boolean }[] {
  const targetsOf = (node: number): number[] => model.get(node)!.flatMap(({ to }) => to.map(([next]) => next));
  const unfinished = [...model.keys()].filter((node) => model.get(node)!.length > 0);
  return componentsOf(unfinished, targetsOf).map((nodes) => ({
    nodes,
    cyclic: nodes.length > 1 || targetsOf(nodes[0]!).includes(nodes[0]!),
  }));
}
