import type { Fraction } from '../../../random/fraction.js';
import { successor } from '../../../runner/runner.js';
import type { StateSpace } from '../explore/state-space.js';
import { ROOT } from '../graph/graph.js';
import { findStronglyConnected } from '../graph/strongly-connected.js';
import {
  decimalOf,
  type Edges,
  MOST,
  NoFraction,
  negative,
  ONE,
  pastLimit,
  type Rationals,
  ZERO,
} from './rationals.js';

/** A choice of the graph, with no rounding. */
export interface ExactChoice {
  readonly to: Edges;
  /** What it adds to seat 0's score, where the graph's edges carry that. */
  readonly reward: Fraction;
}

/** The choices at each node that the root leads to. A finished node has none. */
export type Model = ReadonlyMap<number, readonly ExactChoice[]>;

/** What may be done in a state: for each choice, the actions that it mixes and their exact chances. */
export type ExactChoices = (state: unknown) => readonly (readonly (readonly [action: unknown, chance: Fraction])[])[];

/** Where to start, and what to ask now and then: `goOn` returns false to stop the work. */
export interface Exploring {
  readonly from: unknown;
  readonly goOn: () => boolean;
}

const PROGRESS_EVERY = { states: 10_000, branches: 100_000 };

/** Explores all that is left of a space, and follows each choice again for its exact chances. */
export function exactModel(
  space: StateSpace,
  choicesOf: ExactChoices,
  { from, goOn }: Exploring,
  math: Rationals,
): Model {
  const { runner, graph, branches, outcomes } = space;
  const model = new Map<number, ExactChoice[]>();
  const shared = new Map<string, Fraction>();
  let [followed, reportAt, merges, rounds] = [0, 0, false, false];

  /** Most chances occur again and again, and are kept once. */
  function chanceOf(sum: Fraction): Fraction {
    const name = `${sum[0]}/${sum[1]}`;
    if (!shared.has(name)) shared.set(name, math.reduce(sum));
    return shared.get(name)!;
  }

  function earnedAfter(next: unknown, node: number): Fraction {
    const score = outcomes.get(node)?.scores[0];
    const earned = score ?? space.earnedIn(next);
    merges ||= score === undefined && earned !== space.earned[node];
    rounds ||= !Number.isSafeInteger(earned) && Number(earned.toPrecision(15)) !== earned;
    if (merges && rounds) throw new NoFraction(ROUNDED);
    return score === undefined ? decimalOf(earned) : ZERO;
  }

  function choiceOf(earned: number, mix: readonly (readonly [run: () => unknown, chance: Fraction])[]): ExactChoice {
    const chances = new Map<number, Fraction>();
    let reward = negative(decimalOf(earned));
    for (const [run, [ways, of]] of mix) {
      branches.forEach(() => {
        if (++followed > MOST.branches) throw pastLimit(`${MOST.branches} branches of the dice`);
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

  checkFollowable(space);
  model.set(ROOT, [choiceOf(0, [[() => runner.copy.run(from ?? runner.start(branches.dice)), ONE]])]);
  let states = 0;
  // The loop also meets the nodes that are added while it runs.
  for (const node of model.keys()) {
    if (node === ROOT || outcomes.has(node)) continue;
    if (states++ % PROGRESS_EVERY.states === 0 || followed >= reportAt) {
      if (!goOn()) throw new NoFraction('onProgress stopped the work');
      reportAt = followed + PROGRESS_EVERY.branches;
    }
    if (!graph.isExplored(node)) {
      if (space.isFull()) throw new NoFraction('the game is not fully explored within maxStates');
      space.explore(node);
      checkFollowable(space);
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

const ROUNDED =
  'the running score has been rounded, as 0.1 + 0.2 is, so states with one key do not differ by exactly what they have ' +
  'earned. Count it in whole numbers';

function checkFollowable({ loops, explored }: StateSpace): void {
  if (loops.loop !== undefined)
    throw new NoFraction(`the draw ${loops.loopingDraws()[0]} is in a loop. Make each reroll a step of its own`);
  if (explored > MOST.states) throw pastLimit(`${MOST.states} states`);
}

/** The strongly connected components among these nodes, each after all that it leads to. Edges to other nodes are ignored. */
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

/** The components of a model's unfinished nodes, each with whether play can go round in it. */
export function modelComponents(model: Model): { nodes: number[]; cyclic: boolean }[] {
  const targetsOf = (node: number): number[] => model.get(node)!.flatMap(({ to }) => to.map(([next]) => next));
  const unfinished = [...model.keys()].filter((node) => model.get(node)!.length > 0);
  return componentsOf(unfinished, targetsOf).map((nodes) => ({
    nodes,
    cyclic: nodes.length > 1 || targetsOf(nodes[0]!).includes(nodes[0]!),
  }));
}
