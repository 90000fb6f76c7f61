import type { Fraction } from '../../../random/fraction.js';
import { eliminate, type Row, type Solved } from '../values/elimination.js';
import { componentsOf } from './model.js';
import { type Edges, negative, ONE, type Rationals, ZERO } from './rationals.js';

/** A Markov chain on some nodes. Lists of numbers are by a node's place among them. */
export interface Chain {
  /** The sets of places that play never leaves once it is in them. */
  readonly recurrent: readonly (readonly number[])[];
  /** The expected total of `onLeaving` where play leaves, and where it stays, the long-run mean of `rewards`. */
  gain(rewards: readonly Fraction[], onLeaving: readonly Fraction[]): Fraction[];
  /** The expected total of `rewards`, whose long-run mean must be 0. Where the total swings, its mean. */
  bias(rewards: readonly Fraction[]): Fraction[];
}

/** The edges of each node as rows for `eliminate`: an edge to any other node is a leak. */
export function rowsOf(nodes: readonly number[], edgesOf: (node: number) => Edges, math: Rationals): Row<Fraction>[] {
  const placeOf = new Map(nodes.map((node, place) => [node, place]));
  return nodes.map((node) => ({
    to: edgesOf(node).flatMap(([next, chance]) => (placeOf.has(next) ? [[placeOf.get(next)!, chance] as const] : [])),
    leak: math.expected(edgesOf(node), (next) => (placeOf.has(next) ? ZERO : ONE)),
  }));
}

/** Solves rows that play is sure to leave. The arithmetic keeps the budget. */
export function solveRows(rows: readonly Row<Fraction>[], math: Rationals): Solved<Fraction> {
  return eliminate(rows, math, { left: Infinity })!;
}

/** Each recurrent class is cut open at its first place, so that one elimination serves for every sum. */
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
  const visitsInALap = recurrent.length > 0 ? solved.visits(inflow) : [];

  function meanOver(places: readonly number[], values: readonly Fraction[]): Fraction {
    const visits = places.map((place) => [place, visitsInALap[place]!] as const);
    return math.divide(
      math.expected(visits, (place) => values[place]!),
      math.expected(visits, () => ONE),
    );
  }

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
