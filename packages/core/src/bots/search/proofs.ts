// MCTS-Solver (Winands, Björnsson and Saito, 2008), which proves wins and losses during tree search. A win is the top
// of the score range, and a loss is the bottom. Proofs pass only along actions that draw no dice, and assume that the
// search knows the true state. They start at the ends of games and only ever get shorter, so a cycle cannot prove
// itself.

import type { Outcome } from '../../game/definition.js';
import type { Rules } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { DerivedDice } from '../../random/derived-dice.js';
import { requireActions } from '../../runner/policies.js';
import { type Runner, successor } from '../../runner/runner.js';
import type { Edge, Node, Proof, SearchTree } from './search-tree.js';

/**
 * Returns the number of steps after an edge within which a seat wins whatever the others do, or `Infinity` if unproven.
 */
const winIn = ({ proof }: Edge, seat: number): number => proof?.wins[seat] ?? Infinity;

/**
 * Returns the number of steps after an edge within which a seat loses whatever it does, or `Infinity` if unproven. The
 * proof assumes that the other seats take their own wins.
 */
export const lossIn = ({ proof }: Edge, seat: number): number => proof?.losses[seat] ?? Infinity;

/** Records that an edge ends the game without drawing dice, and propagates any win or loss that follows. */
export function linkToEnd(rules: Rules, edge: Edge, { scores }: Outcome): void {
  const [min, max] = rules.scoreRange;
  edge.isDeterministic = true;
  if (!scores.includes(min) && !scores.includes(max)) return;
  const stepsTo = (end: number): number[] => scores.map((score) => (score === end ? 0 : Infinity));
  backUp(rules, edge, { wins: stepsTo(max), losses: stepsTo(min) });
}

/** Records that an edge leads to a node without drawing dice, and propagates the node's proof if it has one. */
export function linkToNode(rules: Rules, edge: Edge, node: Node): void {
  edge.isDeterministic = true;
  (node.parents ??= []).push(edge);
  if (node.proof) backUp(rules, edge, node.proof);
}

/**
 * Returns the edge of a node's shortest proven win, or of its longest loss if every edge loses, or else `undefined`.
 */
export function provenChoice({ edges, seat }: Node): Edge | undefined {
  let [win, loss] = [edges[0]!, edges[0]!];
  for (const edge of edges) {
    if (winIn(edge, seat) < winIn(win, seat)) win = edge;
    if (lossIn(edge, seat) > lossIn(loss, seat)) loss = edge;
  }
  if (winIn(win, seat) < Infinity) return win;
  return lossIn(loss, seat) < Infinity ? loss : undefined;
}

/** Propagates an edge's proof towards the root along every path, not only the path that was played. */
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

/** Combines the proofs of a node's edges by minimax. Returns `undefined` if they prove nothing for any seat. */
function proofOf({ seats, refuses }: Rules, { edges, seat: actor, isProvable }: Node): Proof | undefined {
  if (!isProvable) return undefined;
  const [wins, losses]: [number[], number[]] = [[], []];
  let isProven = false;
  for (let seat = 0; seat < seats; seat++) {
    // With a `refuse` rule, some legal actions may have no edge, so a proof that must cover every action is impossible.
    let longestWin = refuses ? Infinity : 0;
    let longestLoss = longestWin;
    let [shortestWin, forcedLoss] = [Infinity, Infinity];
    for (const edge of edges) {
      longestWin = Math.max(longestWin, winIn(edge, seat));
      longestLoss = Math.max(longestLoss, lossIn(edge, seat));
      shortestWin = Math.min(shortestWin, winIn(edge, seat));
      // The actor is assumed to make another seat lose only where the same action wins for the actor.
      if (seat !== actor && winIn(edge, actor) < Infinity) forcedLoss = Math.min(forcedLoss, lossIn(edge, seat));
    }
    wins.push(1 + (seat === actor ? shortestWin : longestWin));
    losses.push(1 + Math.min(longestLoss, forcedLoss));
    isProven ||= wins[seat]! < Infinity || losses[seat]! < Infinity;
  }
  return isProven ? { wins, losses } : undefined;
}

/** A search whose root has a proven win, with the budget that it has left. */
interface WonSearch {
  readonly tree: SearchTree;
  readonly root: Node;
  readonly state: unknown;
  readonly gameDice: CountedDice;
  /** The most nodes that may be expanded. */
  readonly maxNodes: number;
  /** Called before each node is expanded. The search for a shorter win stops when it returns `false`. */
  readonly mayContinue: () => boolean;
}

/**
 * Expands nodes breadth first, until no shorter win can remain. The first win that playouts prove may be a long one,
 * and a policy that took a long way at every move might never finish the game.
 */
export function shortenWin(
  runner: Runner,
  { tree, root, state: first, gameDice, maxNodes, mayContinue }: WonSearch,
): void {
  const queue = new Map([[root, { state: first, depth: 0 }]]);
  for (const [node, { state, depth }] of queue) {
    if (depth >= winIn(provenChoice(root)!, root.seat) || !mayContinue()) return;
    if (node.edges.length === 0) for (const action of requireActions(runner, state)) tree.addEdge(node, action);
    for (const edge of node.edges) {
      const { draws } = gameDice;
      const next = successor(runner, state, edge.action, gameDice.dice, node.seat);
      if (gameDice.draws > draws) continue;
      const outcome = runner.outcome(next);
      if (outcome) {
        if (!edge.isDeterministic) linkToEnd(runner, edge, outcome);
        continue;
      }
      const child = tree.nodeOf(runner, next);
      if (!edge.isDeterministic) linkToNode(runner, edge, child);
      if (child.isProvable && !queue.has(child) && queue.size < maxNodes)
        queue.set(child, { state: next, depth: depth + 1 });
    }
  }
}

/** Dice that count their draws, so that the search can tell whether a step depended on chance. */
export class CountedDice extends DerivedDice {
  /** The number of draws so far that had more than one possible result. */
  draws = 0;

  override int(min: number, max: number): number {
    if (min < max) this.draws++;
    return super.int(min, max);
  }
}
