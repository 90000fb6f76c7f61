/** A directed graph whose node `n` leads to `target[start(n)]` up to `target[end(n) - 1]`. */
export interface Adjacency {
  readonly size: number;
  readonly target: ArrayLike<number>;
  start(node: number): number;
  end(node: number): number;
}

/** Strongly connected components. Component `c` is `nodes[starts[c]]` up to `nodes[starts[c + 1] - 1]`. */
export interface Components {
  readonly count: number;
  readonly nodes: Int32Array;
  readonly starts: Int32Array;
  readonly componentOf: Int32Array;
}

/**
 * Tarjan's algorithm, with a stack of its own in place of recursion. A component comes after all that it leads to,
 * and within one, a node tends to come after the nodes that it leads to.
 */
export function findStronglyConnected(graph: Adjacency): Components {
  const { size, target } = graph;
  const column = (): Int32Array => new Int32Array(size + 1);
  const [found, low, path, nextEdge, open, nodes, starts] = [
    column(),
    column(),
    column(),
    column(),
    column(),
    column(),
    column(),
  ];
  const componentOf = column().fill(-1);
  let [clock, depth, opened, placed, count] = [0, 0, 0, 0, 0];

  function enter(node: number): void {
    found[node] = low[node] = ++clock;
    nextEdge[depth] = graph.start(node);
    path[depth++] = node;
  }

  /** Nodes wait in `open` in the order in which they were left. A root takes all that were found after it. */
  function leave(node: number): void {
    open[opened++] = node;
    if (low[node] !== found[node]) return;
    let first = opened - 1;
    while (first > 0 && found[open[first - 1]!]! > found[node]!) first--;
    for (let at = first; at < opened; at++) componentOf[(nodes[placed++] = open[at]!)] = count;
    opened = first;
    starts[++count] = placed;
  }

  for (let root = 0; root < size; root++) {
    if (found[root] === 0) enter(root);
    while (depth > 0) {
      const node = path[depth - 1]!;
      const end = graph.end(node);
      let edge = nextEdge[depth - 1]!;
      for (; edge < end && found[target[edge]!] !== 0; edge++) {
        const next = target[edge]!;
        if (componentOf[next] === -1 && low[next]! < low[node]!) low[node] = low[next]!;
      }
      // The edge is looked at again on the way back, when its target has been found.
      nextEdge[depth - 1] = edge;
      if (edge < end) enter(target[edge]!);
      else leave(path[--depth]!);
    }
  }
  return { count, nodes, starts, componentOf };
}
