import type { Fraction } from '../../../random/fraction.js';
import type { StateSpace } from '../explore/state-space.js';
import { ROOT } from '../graph/graph.js';
import { rowsOf, solveRows } from './chain.js';
import { modelComponents } from './components.js';
import { endlessPlay } from './limits.js';
import { type Played, policyModel } from './policy-model.js';
import { createRationals, decimalOf, type Edges, isZero, ONE, showFraction, ZERO } from './rationals.js';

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
