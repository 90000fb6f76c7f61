import { findStronglyConnected } from '../graph/strongly-connected.js';
import type { Model } from './model.js';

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
