// Exact evaluation of a finite Markov chain with rewards, which may have several recurrent classes. Gain and bias are
// as in multichain policy evaluation (Howard, 1960), and the linear equations are solved by state elimination.

import type { Fraction } from '../../../random/fraction.js';
import { eliminate, type Row, type SolvedChain } from '../values/elimination.js';
import { componentsOf } from './model.js';
import { type Edges, negative, ONE, type Rationals, ZERO } from './rationals.js';

/** A solved Markov chain. Its arrays are indexed by place, which is a node's position in the chain's rows. */
export interface Chain {
  /** The recurrent classes: the sets of places that play never leaves once it has entered them. */
  readonly recurrent: readonly (readonly number[])[];
  /**
   * Returns each place's gain: the expected `onLeaving` for play that leaves the chain, plus the long-run mean of
   * `rewards` for play that stays.
   */
  gain(rewards: readonly Fraction[], onLeaving: readonly Fraction[]): Fraction[];
  /**
   * Returns each place's bias: the expected total of `rewards`, whose long-run mean must be 0. Where the total
   * oscillates, the bias is its average over time.
   */
  bias(rewards: readonly Fraction[]): Fraction[];
}

/**
 * Solves a chain that may have recurrent classes. Each class is cut open by making its first place an exit, so that
 * play is sure to leave, and one elimination then serves for every gain and bias.
 */
export function chainOf(rows: readonly Row<Fraction>[], math: Rationals): Chain {
  const targetsOf = (place: number): number[] => rows[place]!.to.map(([next]) => next);
  const recurrent = componentsOf([...rows.keys()], targetsOf).filter((places) => {
    const inside = new Set(places);
    return places.every((at) => math.vanishes(rows[at]!.leak) && targetsOf(at).every((next) => inside.has(next)));
  });
  const [opened, inflow] = [[...rows], rows.map(() => ZERO)];
  for (const [cut] of recurrent) {
    opened[cut!] = { to: [], leak: ONE };
    for (const [next, chance] of rows[cut!]!.to) inflow[next] = chance;
  }
  const solved = solveRows(opened, math);
  const visitsPerCycle = recurrent.length > 0 ? solved.visits(inflow) : [];

  /** Averages `values` over a recurrent class, weighted by the class's stationary distribution. */
  function meanOver(places: readonly number[], values: readonly Fraction[]): Fraction {
    const visits = places.map((place) => [place, visitsPerCycle[place]!] as const);
    return math.divide(
      math.expected(visits, (place) => values[place]!),
      math.expected(visits, () => ONE),
    );
  }

  /**
   * Returns the expected total of `rewards` from each place, where `atCut` gives the value of reaching a class's cut.
   */
  function totals(rewards: readonly Fraction[], atCut: (places: readonly number[]) => Fraction): Fraction[] {
    const given = [...rewards];
    for (const places of recurrent) given[places[0]!] = atCut(places);
    return given.every((reward) => math.vanishes(reward)) ? given : solved.values(given);
  }

  return {
    recurrent,
    gain: (rewards, onLeaving) => totals(onLeaving, (places) => meanOver(places, rewards)),
    bias(rewards) {
      const untilCut = totals(rewards, () => ZERO);
      return recurrent.length === 0 ? untilCut : totals(rewards, (places) => negative(meanOver(places, untilCut)));
    },
  };
}

/** Converts the edges of `nodes` to rows for `eliminate`. An edge to a node outside the list counts as a leak. */
export function rowsOf(nodes: readonly number[], edgesOf: (node: number) => Edges, math: Rationals): Row<Fraction>[] {
  const placeOf = new Map(nodes.map((node, place) => [node, place]));
  return nodes.map((node) => ({
    to: edgesOf(node).flatMap(([next, chance]) => (placeOf.has(next) ? [[placeOf.get(next)!, chance] as const] : [])),
    leak: math.expected(edgesOf(node), (next) => (placeOf.has(next) ? ZERO : ONE)),
  }));
}

/**
 * Solves a chain that play is sure to leave. The elimination needs no budget, because `math` limits the work itself.
 */
export function solveRows(rows: readonly Row<Fraction>[], math: Rationals): SolvedChain<Fraction> {
  return eliminate(rows, math, { left: Infinity })!;
}
