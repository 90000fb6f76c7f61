// MCTS-Solver. Proofs start at the ends of games and are only ever shortened, so a cycle cannot prove itself.
import type { Outcome } from '../../game/definition.js';
import type { Rules } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { DerivedDice } from '../../random/derived-dice.js';
import { requireActions } from '../../runner/policies.js';
import { type Runner, successor } from '../../runner/runner.js';
import type { Edge, Node, Proof, SearchTree } from './search-tree.js';

/** The steps after an edge within which a seat gets the top of the score range, whatever the others do. */
export const winIn = ({ proof }: Edge, seat: number): number => proof?.wins[seat] ?? Infinity;

/** The same for the bottom of the range: whatever the seat does, if the others take wins of their own. */
export const lossIn = ({ proof }: Edge, seat: number): number => proof?.losses[seat] ?? Infinity;

/** Notes that an edge ends the game with no dice. */
export function linkToEnd(rules: Rules, edge: Edge, { scores }: Outcome): void {
  const [min, max] = rules.scoreRange;
  edge.isCertain = true;
  if (!scores.includes(min) && !scores.includes(max)) return;
  const stepsTo = (end: number): number[] => scores.map((score) => (score === end ? 0 : Infinity));
  backUp(rules, edge, { wins: stepsTo(max), losses: stepsTo(min) });
}

/** Notes that an edge leads to a node with no dice. */
export function linkToNode(rules: Rules, edge: Edge, node: Node): void {
  edge.isCertain = true;
  (node.parents ??= []).push(edge);
  if (node.proof) backUp(rules, edge, node.proof);
}

/** The edge of a node's shortest proven win, or of its longest loss if all are lost. */
export function provenChoice({ edges, seat }: Node): Edge | undefined {
  let [win, loss] = [edges[0]!, edges[0]!];
  for (const edge of edges) {
    if (winIn(edge, seat) < winIn(win, seat)) win = edge;
    if (lossIn(edge, seat) > lossIn(loss, seat)) loss = edge;
  }
  if (winIn(win, seat) < Infinity) return win;
  return lossIn(loss, seat) < Infinity ? loss : undefined;
}

/** Passes a proof up every path, not only the one that was played. */
function backUp(rules: Rules, edge: Edge, proof: Proof): void {
  edge.proof = proof;
  const pending = [edge.from];
  for (const node of pending) {
    const proven = proofOf(rules, node);
    if (!proven || (node.proof && equal(proven, node.proof))) continue;
    node.proof = proven;
    for (const parent of node.parents ?? []) {
      parent.proof = proven;
      pending.push(parent.from);
    }
  }
}

function proofOf({ seats, refuses }: Rules, { edges, seat: actor, isProvable }: Node): Proof | undefined {
  if (!isProvable) return undefined;
  const [wins, losses]: [number[], number[]] = [[], []];
  let isProven = false;
  for (let seat = 0; seat < seats; seat++) {
    // Where `refuse` decides what is legal, the edges need not be all the actions.
    let longestWin = refuses ? Infinity : 0;
    let longestLoss = longestWin;
    let [shortestWin, forcedLoss] = [Infinity, Infinity];
    for (const edge of edges) {
      longestWin = Math.max(longestWin, winIn(edge, seat));
      longestLoss = Math.max(longestLoss, lossIn(edge, seat));
      shortestWin = Math.min(shortestWin, winIn(edge, seat));
      // The actor is counted on to make another seat lose only by a win of its own.
      if (seat !== actor && winIn(edge, actor) < Infinity) forcedLoss = Math.min(forcedLoss, lossIn(edge, seat));
    }
    wins.push(1 + (seat === actor ? shortestWin : longestWin));
    losses.push(1 + Math.min(longestLoss, forcedLoss));
    isProven ||= wins[seat]! < Infinity || losses[seat]! < Infinity;
  }
  return isProven ? { wins, losses } : undefined;
}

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
    if (node.edges.length === 0) for (const action of requireActions(runner, state)) tree.addEdge(node, action);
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

/** Derived dice that tell whether a step was left to chance. */
export class CountedDice extends DerivedDice {
  /** How many draws so far had more than one result. */
  draws = 0;

  override int(min: number, max: number): number {
    if (min < max) this.draws++;
    return super.int(min, max);
  }
}
