import { findComponents } from './components.js';
import type { Cycle } from './cycle.js';

/** Nodes among which one seat can move for ever at no risk, and the choices by which it can leave them. */
export interface FreeLoop {
  readonly nodes: readonly number[];
  readonly exits: readonly number[];
}

/** The maximal end components: drop every choice that can leave its component, and split again until none does. */
export function findFreeLoops(cycle: Cycle): FreeLoop[] {
  const { size, firstChoice, firstEdge, target } = cycle;
  const stays = Array.from(cycle.leak, (leak) => leak === 0);
  if (!stays.includes(true)) return [];
  const choicesOf = (node: number): number[] =>
    Array.from({ length: firstChoice[node + 1]! - firstChoice[node]! }, (_, n) => firstChoice[node]! + n);

  for (;;) {
    const [starts, kept] = [[0], [] as number[]];
    for (let node = 0; node < size; node++) {
      for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
        for (let edge = firstEdge[choice]!; stays[choice] && edge < firstEdge[choice + 1]!; edge++)
          kept.push(target[edge]!);
      }
      starts.push(kept.length);
    }
    const parts = findComponents({
      size,
      target: kept,
      start: (node) => starts[node]!,
      end: (node) => starts[node + 1]!,
    });
    if (dropLeaving(cycle, stays, parts.componentOf)) continue;

    const loops: FreeLoop[] = [];
    for (let part = 0; part < parts.count; part++) {
      const first = parts.nodes[parts.starts[part]!]!;
      if (starts[first] === starts[first + 1]) continue;
      const nodes = [...parts.nodes.subarray(parts.starts[part], parts.starts[part + 1])];
      loops.push({ nodes, exits: nodes.flatMap(choicesOf).filter((choice) => !stays[choice]) });
    }
    return loops;
  }
}

/** Drops the choices that can leave their part, then those that can reach a node left with none. Says if any went. */
function dropLeaving({ size, firstChoice, firstEdge, target }: Cycle, stays: boolean[], partOf: Int32Array): boolean {
  const owner: number[] = [];
  const left = Array.from({ length: size }, () => 0);
  const into = Array.from({ length: size }, (): number[] => []);
  const doomed: number[] = [];
  for (let node = 0; node < size; node++) {
    for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
      owner.push(node);
      if (stays[choice]) left[node]!++;
      for (let edge = firstEdge[choice]!; stays[choice] && edge < firstEdge[choice + 1]!; edge++) {
        if (partOf[target[edge]!] === partOf[node]) into[target[edge]!]!.push(choice);
        else doomed.push(choice);
      }
    }
  }
  for (const choice of doomed) {
    if (!stays[choice]) continue;
    stays[choice] = false;
    if (--left[owner[choice]!]! === 0) for (const other of into[owner[choice]!]!) doomed.push(other);
  }
  return doomed.length > 0;
}
