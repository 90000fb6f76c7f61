// MCTS-Solver. Proofs start at the ends of games and are only ever shortened, so a cycle cannot prove itself.
import type { Outcome } from '../../engine/definition.js';
import type { Rules } from '../../engine/rules.js';
import { equal } from '../../json/compare.js';
import type { Edge, Node, Proof } from './search-tree.js';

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
