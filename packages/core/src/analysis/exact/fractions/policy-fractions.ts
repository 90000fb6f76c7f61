// The exact odds of fixed policies, as fractions. The game is then a Markov chain, and probability is pushed forward
// from the root one strongly connected component at a time, as values/flow.ts does with doubles. Cycles are solved by
// state elimination. The game must be small enough to explore whole.

import type { Policy } from '../../../game/game.js';
import { createBranches } from '../../../random/branches.js';
import type { Fraction } from '../../../random/fraction.js';
import type { Runner } from '../../../runner/runner.js';
import { policyChoices, type WithHistories, withHistories } from '../explore/policy-space.js';
import { StateSpace } from '../explore/state-space.js';
import { ROOT } from '../graph/graph.js';
import type { Limits } from '../options.js';
import { rowsOf, solveRows } from './markov-chain.js';
import { type ExactChoices, type Exploring, exactModel, type Model, modelComponents } from './model.js';
import {
  createRationals,
  decimalOf,
  type Edges,
  endlessPlayError,
  isZero,
  ONE,
  type Rationals,
  showFraction,
  ZERO,
} from './rationals.js';

/** Seat 0's expected score and the chance of each result, in lowest terms. */
export interface Fractions<Result extends string = string> {
  readonly score: string;
  readonly results: Readonly<Record<Result, string>>;
}

/** A game, the policies that play it, and the limits on exploring it. */
interface Played extends Exploring {
  readonly runner: Runner;
  readonly policies: readonly Policy[];
  readonly limits: Limits;
}

/** Returns the exact score and chance of each result under some policies, or throws `NoFraction`. */
export function policyFractions(given: StateSpace, played: Played): Fractions {
  const math = createRationals();
  const { space, model } = policyModel(given, played, math);
  const edgesOf = (node: number): Edges => model.get(node)![0]!.to;
  const arrived = new Map([[ROOT, ONE]]);
  function takeArrived(node: number): Fraction {
    const chance = math.reduce(arrived.get(node) ?? ZERO);
    arrived.delete(node);
    return chance;
  }
  let score = ZERO;
  function addToScore(chance: Fraction, worth: number): void {
    score = math.add(score, math.multiply(chance, math.reduce(decimalOf(worth))));
  }

  for (const { nodes, cyclic } of modelComponents(model).reverse()) {
    const inflow = nodes.map(takeArrived);
    const rows = cyclic ? rowsOf(nodes, edgesOf, math) : undefined;
    if (rows?.every(({ leak }) => isZero(leak))) {
      const worth = scoreOfEndless(space, nodes);
      for (const chance of inflow) addToScore(chance, worth);
      continue;
    }
    const inside = new Set(nodes);
    for (const [place, [top, bottom]] of (rows ? solveRows(rows, math).visits(inflow) : inflow).entries()) {
      for (const [next, [ways, of]] of edgesOf(nodes[place]!))
        if (!inside.has(next)) arrived.set(next, math.accumulate(arrived.get(next) ?? ZERO, [top * ways, bottom * of]));
    }
  }

  const results = new Map<string, Fraction>();
  for (const [node, { result, scores }] of space.outcomes) {
    const chance = takeArrived(node);
    results.set(result, math.add(results.get(result) ?? ZERO, chance));
    addToScore(chance, scores[0]!);
  }
  return {
    score: showFraction(score),
    results: Object.fromEntries(Array.from(results, ([result, chance]) => [result, showFraction(chance)])),
  };
}

/**
 * Returns the score of play that stays among `nodes` for ever: what it has earned, or without `earned`, a lone seat's
 * lowest score. Throws `NoFraction` if that is not a single finite number.
 */
function scoreOfEndless(space: StateSpace, nodes: readonly number[]): number {
  const { earned, seats, scoreRange } = space.runner;
  const scores = earned ? nodes.map((node) => earned(space.stateOf(node))[0]!) : scoreRange.slice(0, seats);
  if (!scores.every((score) => Number.isFinite(score) && score === scores[0])) throw endlessPlayError();
  return scores[0]!;
}

/**
 * Builds the exact model of a space that `onPolicySpace` made, and returns it with the space that numbers its nodes. If
 * the policies read their history, that is a new space whose states include the histories.
 */
function policyModel(given: StateSpace, played: Played, math: Rationals): { space: StateSpace; model: Model } {
  const { runner, policies, limits } = played;
  if (given.runner === runner) {
    // An empty history is safe here. Each state is explored first, which would have detected a policy that reads its
    // history.
    const choices = exactChoices(runner, policies, () => [], math);
    return { space: given, model: exactModel(given, choices, played, math) };
  }
  const histories = withHistories(runner);
  const space = new StateSpace(histories.runner, policyChoices(histories.runner, policies, histories.historyOf), {
    ...limits,
    otherBytes: histories.bytes,
  });
  space.start(played.from);
  const choices = exactChoices(histories.runner, policies, histories.historyOf, math);
  return { space, model: exactModel(space, choices, played, math) };
}

/**
 * Gives the policies' mix of actions in a state with exact probabilities. The policies are handed this function's own
 * dice, so that each call of `policyChoices` sees a single branch, whose fraction is known.
 */
function exactChoices(
  runner: Runner,
  policies: readonly Policy[],
  historyOf: WithHistories['historyOf'],
  math: Rationals,
): ExactChoices {
  const branches = createBranches();
  const withOurDice =
    (policy: Policy): Policy =>
    (view, context) =>
      policy(view, Object.assign(context, { dice: branches.dice }));
  const choose = policyChoices(runner, policies.map(withOurDice), historyOf);
  return (state) => {
    const mix = new Map<string, readonly [action: unknown, chance: Fraction]>();
    branches.forEach(() => {
      const [action] = choose(state)[0]![0]!;
      const name = JSON.stringify(action);
      mix.set(name, [action, math.add(mix.get(name)?.[1] ?? math.zero, math.reduce(branches.fraction()))]);
    });
    return [[...mix.values()]];
  };
}
