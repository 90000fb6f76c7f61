/** A strongly connected component, cut out of the graph and numbered from 0, so that iterating over it stays in the cache. */
export interface Subgraph {
  readonly size: number;
  /** Each node's number in the graph. */
  readonly nodes: Int32Array;
  /** The seat that chooses at each node. */
  readonly seat: Uint8Array;
  /** Node `n` has the choices from `firstChoice[n]` up to `firstChoice[n + 1]`; edges likewise. */
  readonly firstChoice: Int32Array;
  readonly firstEdge: Int32Array;
  /** Only the edges that stay inside. */
  readonly target: Int32Array;
  readonly chance: Float64Array;
  /** For each choice, its chance of leaving. It is summed, not taken from 1, so that a tiny one keeps its digits. */
  readonly leak: Float64Array;
  /** For each choice, what it adds to seat 0's score, if the game has `earned`. */
  readonly reward: Float64Array | undefined;
  /** The edges that leave: their choice, their target in the graph and their chance. */
  readonly exits: { readonly choice: Int32Array; readonly target: Int32Array; readonly chance: Float64Array };
}

/** A subgraph's edges, backwards. The choices that can lead to `n` are `choices[first[n]]` up to `choices[first[n + 1]]`. */
export interface Predecessors {
  readonly first: Int32Array;
  readonly choices: Int32Array;
  /** The node that each choice belongs to. */
  readonly nodeOf: Int32Array;
}

/** Turns the edges round, by a counting sort. */
export function predecessorsOf({ size, firstChoice, firstEdge, target, leak }: Subgraph): Predecessors {
  const first = new Int32Array(size + 1);
  const choices = new Int32Array(target.length);
  const nodeOf = new Int32Array(leak.length);
  for (let edge = 0; edge < target.length; edge++) first[target[edge]!]!++;
  for (let node = 0; node < size; node++) first[node + 1]! += first[node]!;
  for (let node = 0; node < size; node++) {
    for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) {
      nodeOf[choice] = node;
      for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++)
        choices[--first[target[edge]!]!] = choice;
    }
  }
  return { first, choices, nodeOf };
}
