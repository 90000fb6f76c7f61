import { someActions } from '../../engine/policies.js';
import { type Runner, successor } from '../../engine/runner.js';
import type { CountedDice } from './counted-dice.js';
import { linkToEnd, linkToNode, provenChoice, winIn } from './proofs.js';
import type { Node, SearchTree } from './search-tree.js';

/** What is left of a search whose root has a proven win. */
export interface Won {
  readonly tree: SearchTree;
  readonly root: Node;
  readonly state: unknown;
  readonly ofGame: CountedDice;
  /** The most nodes to open. */
  readonly most: number;
  /** Asked before each. */
  readonly goesOn: () => boolean;
}

/**
 * Opens nodes breadth first, until no shorter win can be left. The first win that playouts prove may be a long way
 * round, and a policy that took such a way at each move might never arrive.
 */
export function shortenWin(runner: Runner, { tree, root, state: first, ofGame, most, goesOn }: Won): void {
  const queue = new Map([[root, { state: first, depth: 0 }]]);
  for (const [node, { state, depth }] of queue) {
    if (depth >= winIn(provenChoice(root)!, root.seat) || !goesOn()) return;
    if (node.edges.length === 0) for (const action of someActions(runner, state)) tree.addEdge(node, action);
    for (const edge of node.edges) {
      const { draws } = ofGame;
      const next = successor(runner, state, edge.action, ofGame.dice, node.seat);
      if (ofGame.draws > draws) continue;
      const outcome = runner.outcome(next);
      if (outcome) {
        if (!edge.isCertain) linkToEnd(runner, edge, outcome);
        continue;
      }
      const child = tree.nodeOf(next);
      if (!edge.isCertain) linkToNode(runner, edge, child);
      if (child.isProvable && !queue.has(child) && queue.size < most)
        queue.set(child, { state: next, depth: depth + 1 });
    }
  }
}
