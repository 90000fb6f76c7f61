import type { Codec } from '../../engine/codec.js';
import type { Policy } from '../../engine/game.js';
import { Playout } from '../../engine/playout.js';
import { someActions } from '../../engine/policies.js';
import type { Runner } from '../../engine/runner.js';
import { DerivedDice } from '../../random/derived.js';
import type { Dice } from '../../random/dice.js';
import { derive, type Rng } from '../../random/rng.js';
import { CountedDice } from './counted-dice.js';
import { PlayoutScores } from './playout-scores.js';
import { linkToEnd, linkToNode, lossIn, provenChoice } from './proofs.js';
import { createNode, type Edge, type Node, SearchTree } from './search-tree.js';
import { shortenWin } from './shorten-win.js';

/** One decision to search, and how. */
export interface Search {
  readonly actions: readonly unknown[];
  /** The seat that is choosing, which need not be the lowest actor. */
  readonly seat: number;
  readonly iterations: number;
  readonly shouldStop: ((iterations: number) => unknown) | undefined;
  readonly exploration: number;
  readonly maxSteps: number;
  readonly rollouts: readonly Policy[];
  readonly rng: Rng;
  /** For the views. It outlives the search, so that what it has compiled is kept. */
  readonly codec: Codec;
  /** A state to play out from. */
  readonly start: (dice: Dice) => unknown;
  /** Whether that is the true state, without which nothing can be proven. */
  readonly isKnown: boolean;
}

/** Each step of a playout costs this part of the spread of the scores, so that among equals the search finishes sooner. */
const HASTE = 1e-7;

/** UCT, over information sets where there is hidden information. It returns a proven win, or else the action tried most. */
export function search(runner: Runner, options: Search): unknown {
  const { actions, seat, iterations, shouldStop, exploration, maxSteps, rollouts, rng, start, isKnown } = options;
  const [ofGame, ofPolicy] = [new CountedDice(rng), new DerivedDice(derive(rng, 'policy'))];
  const playout = new Playout(runner, rollouts, ofGame.dice, ofPolicy.dice);
  const tree = new SearchTree(runner, options.codec);
  const seen = new PlayoutScores(runner);
  const totalOf = ({ total, unscored }: Edge): number => (unscored === 0 ? total : total + unscored * seen.unscored());

  function select(node: Node, legal: readonly unknown[]): Edge {
    const proven = node.proof && provenChoice(node);
    if (proven) return proven;
    const weight = exploration * seen.spread();
    const isNew = node.edges.length === 0;
    let [best, bestBound]: [Edge | undefined, number] = [undefined, -Infinity];
    for (let place = 0; place < legal.length; place++) {
      const edge = isNew ? tree.addEdge(node, legal[place]) : tree.edgeOf(node, legal[place], place);
      if (edge.proof && node.isProvable && lossIn(edge, node.seat) < Infinity) continue;
      const { visits } = edge;
      const logOffered = Math.log(++edge.offered);
      const bound = visits === 0 ? Infinity : totalOf(edge) / visits + weight * Math.sqrt(logOffered / visits);
      if (!best || bound > bestBound) [best, bestBound] = [edge, bound];
    }
    return best ?? node.edges[0]!;
  }

  /** Each seat's score, if there is one. */
  function playOut(first: Edge, path: Edge[]): readonly number[] | undefined {
    playout.begin(start(playout.dice));
    // The tree grows by one node a game. From there on, the rollout policy plays.
    for (let edge: Edge | undefined = first; edge; ) {
      path.push(edge);
      const { draws } = ofGame;
      playout.step(edge.action, edge.from.seat);
      const links = isKnown && !edge.isCertain && ofGame.draws === draws;
      const { state, steps } = playout.current;
      const outcome = runner.outcome(state);
      if (outcome && links) linkToEnd(runner, edge, outcome);
      if (outcome || steps === maxSteps) break;
      const node = tree.nodeOf(state);
      if (links) linkToNode(runner, edge, node);
      edge = node.visits++ > 0 ? select(node, someActions(runner, state)) : undefined;
    }
    const outcome = playout.playOn(maxSteps);
    const { state, steps } = playout.current;
    // The lowest score is in no hurry: where most playouts lose, the search would otherwise play to lose soonest.
    const hastened = (score: number): number =>
      score - HASTE * Math.min(seen.spread(), score - runner.scoreRange[0]) * steps;
    return seen.record(outcome?.scores, state)?.map(hastened);
  }

  const root = createNode(seat, true);
  let done = 0;
  /** Counts an iteration, and says whether there may be another. */
  const goesOn = (): boolean => ++done < iterations && !shouldStop?.(done);
  let isSettled: boolean;
  do {
    const first = select(root, actions);
    // Common random numbers: every action's nth try has the same dice, so luck cancels out of their comparison.
    ofGame.begin(first.visits);
    ofPolicy.begin(first.visits);
    const path: Edge[] = [];
    const scores = playOut(first, path);
    for (const edge of path) {
      edge.visits++;
      if (scores) edge.total += scores[edge.from.seat]!;
      else edge.unscored++;
    }
    isSettled = root.proof !== undefined && provenChoice(root) !== undefined;
  } while (!isSettled && goesOn());

  if (root.proof && root.proof.wins[root.seat]! < Infinity) {
    const [state, most] = [start(ofGame.dice), iterations - done];
    shortenWin(runner, { tree, root, state, ofGame, most, goesOn });
  }
  const mostTried = (): Edge =>
    root.edges
      .filter((edge) => lossIn(edge, root.seat) === Infinity)
      .reduce((best, edge) => ((edge.visits - best.visits || totalOf(edge) - totalOf(best)) > 0 ? edge : best));
  return (provenChoice(root) ?? mostTried()).action;
}
