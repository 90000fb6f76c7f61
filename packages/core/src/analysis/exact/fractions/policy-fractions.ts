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
  endlessPlay,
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

/** Pushes exact chances forward from the root, as `findFlow` does rounded ones. Throws `NoFraction` where there are none. */
export function policyFractions(given: StateSpace, played: Played): Fractions {
  const math = createRationals();
  const { space, model } = policyModel(given, played, math);
  const edgesOf = (node: number): Edges => model.get(node)![0]!.to;
  const arrived = new Map([[ROOT, ONE]]);
  function take(node: number): Fraction {
    const chance = math.reduce(arrived.get(node) ?? ZERO);
    arrived.delete(node);
    return chance;
  }
  let score = ZERO;
  function count(chance: Fraction, worth: number): void {
    score = math.add(score, math.multiply(chance, math.reduce(decimalOf(worth))));
  }

  for (const { nodes, cyclic } of modelComponents(model).reverse()) {
    const inflow = nodes.map(take);
    const rows = cyclic ? rowsOf(nodes, edgesOf, math) : undefined;
    if (rows?.every(({ leak }) => isZero(leak))) {
      const worth = scoreOfEndless(space, nodes);
      for (const chance of inflow) count(chance, worth);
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
    const chance = take(node);
    results.set(result, math.add(results.get(result) ?? ZERO, chance));
    count(chance, scores[0]!);
  }
  return {
    score: showFraction(score),
    results: Object.fromEntries(Array.from(results, ([result, chance]) => [result, showFraction(chance)])),
  };
}

/** Play that goes round these nodes for ever keeps what it has earned. With no `earned`, a lone seat gets the lowest score. */
function scoreOfEndless(space: StateSpace, nodes: readonly number[]): number {
  const { earned, seats, scoreRange } = space.runner;
  const scores = earned ? nodes.map((node) => earned(space.stateOf(node))[0]!) : scoreRange.slice(0, seats);
  if (!scores.every((score) => Number.isFinite(score) && score === scores[0])) throw endlessPlay();
  return scores[0]!;
}

/** A game as some policies play it. */
export interface Played extends Exploring {
  readonly runner: Runner;
  readonly policies: readonly Policy[];
  readonly limits: Limits;
}

/** The model of a space from `onPolicySpace`, with the space whose nodes it uses. */
export function policyModel(given: StateSpace, played: Played, math: Rationals): { space: StateSpace; model: Model } {
  const { runner, policies, limits, goOn } = played;
  if (given.runner === runner) {
    // A state is explored before it is followed here, and a policy that reads its history would have said so then.
    const choices = exactChoices(runner, policies, () => [], math);
    return { space: given, model: exactModel(given, choices, played, math) };
  }
  const histories = withHistories(runner);
  const from = played.from === undefined ? undefined : histories.startAt(played.from);
  const space = new StateSpace(histories.runner, policyChoices(histories.runner, policies, histories.historyOf), {
    ...limits,
    otherBytes: histories.bytes,
  });
  space.start(from);
  const choices = exactChoices(histories.runner, policies, histories.historyOf, math);
  return { space, model: exactModel(space, choices, { from, goOn }, math) };
}

/** `policyChoices` with exact chances. The policies roll the dice that are made here, so it sees one branch at a time. */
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
