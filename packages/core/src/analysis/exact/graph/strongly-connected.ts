// Tarjan's algorithm for strongly connected components (Tarjan, 1972), for any directed graph. The depth-first search
// keeps its own stack, so that a long game cannot overflow the call stack.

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
 * Finds the strongly connected components. Each component is listed after all those that it leads to. Within a
 * component the nodes are in depth-first postorder, so a node tends to come after its successors.
 */
export function findStronglyConnected(graph: Adjacency): Components {
  const { size, target } = graph;
  const column = (): Int32Array => new Int32Array(size + 1);
  // `preorder` and `lowLink` are Tarjan's two numbers for each node, where 0 means unvisited. `path` and `nextEdge` are
  // the call stack of the depth-first search.
  const [preorder, lowLink, path, nextEdge, pending, nodes, starts] = [
    column(),
    column(),
    column(),
    column(),
    column(),
    column(),
    column(),
  ];
  const componentOf = column().fill(-1);
  let [clock, depth, pendingCount, placed, count] = [0, 0, 0, 0, 0];

  function enter(node: number): void {
    preorder[node] = lowLink[node] = ++clock;
    nextEdge[depth] = graph.start(node);
    path[depth++] = node;
  }

  /**
   * Finishes a node. Finished nodes wait in `pending` until the root of their component finishes, and the root then
   * collects every pending node that was discovered after it.
   */
  function leave(node: number): void {
    pending[pendingCount++] = node;
    if (lowLink[node] !== preorder[node]) return;
    let first = pendingCount - 1;
    while (first > 0 && preorder[pending[first - 1]!]! > preorder[node]!) first--;
    for (let at = first; at < pendingCount; at++) componentOf[(nodes[placed++] = pending[at]!)] = count;
    pendingCount = first;
    starts[++count] = placed;
  }

  for (let root = 0; root < size; root++) {
    if (preorder[root] === 0) enter(root);
    while (depth > 0) {
      const node = path[depth - 1]!;
      const end = graph.end(node);
      let edge = nextEdge[depth - 1]!;
      for (; edge < end && preorder[target[edge]!] !== 0; edge++) {
        const next = target[edge]!;
        if (componentOf[next] === -1 && lowLink[next]! < lowLink[node]!) lowLink[node] = lowLink[next]!;
      }
      // The search resumes at this same edge after visiting its target, in order to take the target's low link.
      nextEdge[depth - 1] = edge;
      if (edge < end) enter(target[edge]!);
      else leave(path[--depth]!);
    }
  }
  return { count, nodes, starts, componentOf };
}
