import type { Codec } from '../../engine/codec.js';
import type { Policy } from '../../engine/game.js';
import { Playout } from '../../engine/playout.js';
import { someActions } from '../../engine/policies.js';
import type { Runner } from '../../engine/runner.js';
import { equal } from '../../json/compare.js';
import { DerivedDice } from '../../random/derived.js';
import type { Dice } from '../../random/dice.js';
import { derive, type Rng } from '../../random/rng.js';
import { TreeSet } from '../states/tree-store.js';
import { PlayoutScores } from './playout-scores.js';

export interface Search {
  readonly actions: readonly unknown[];
  /** The seat that is choosing, which need not be the lowest actor. */
  readonly seat: number;
  readonly iterations: number;
  readonly exploration: number;
  readonly maxSteps: number;
  readonly rollouts: readonly Policy[];
  readonly rng: Rng;
  /** For the views. It outlives the search, so that what it has compiled is kept. */
  readonly codec: Codec;
  /** A state to play out from. */
  readonly start: (dice: Dice) => unknown;
}

/** A decision, as its actor sees it. It has an edge for each of its actions. */
interface Node {
  visits: number;
  readonly actions: unknown[];
  readonly edges: Edge[];
}

/** An action, which is also a chance node: the dice decide which decision comes next. */
interface Edge {
  readonly action: unknown;
  visits: number;
  /** How often it could have been chosen. With hidden information, that differs from its node's visits. */
  offered: number;
  total: number;
  /** How many of its playouts gave no score to add to `total`. */
  unscored: number;
}

/** Each step of a playout costs this part of the spread of the scores, so that among equals the search finishes sooner. */
const HASTE = 1e-7;

/** UCT, over information sets where there is hidden information. It returns the action that was tried most. */
export function search(
  runner: Runner,
  { actions, seat: chooser, iterations, exploration, maxSteps, rollouts, rng, start, codec }: Search,
): unknown {
  const [ofGame, ofPolicy] = [new DerivedDice(rng), new DerivedDice(derive(rng, 'policy'))];
  const playout = new Playout(runner, rollouts, ofGame.dice, ofPolicy.dice);

  // Many orders of rolls lead to one state, so nodes are shared among all the paths to them.
  const views = new TreeSet(codec);
  const nodes: Node[] = [];

  const seen = new PlayoutScores(runner);
  const totalOf = ({ total, unscored }: Edge): number => (unscored === 0 ? total : total + unscored * seen.unscored());

  function nodeOf(state: unknown, seat: number): Node {
    const view = runner.view(state, seat);
    let id: number;
    try {
      id = views.intern({ seat, view });
    } catch {
      // A view that is not quite JSON, such as one with Infinity in it, can still be played.
      id = views.intern([seat, JSON.stringify(view)]);
    }
    return (nodes[id] ??= { visits: 0, actions: [], edges: [] });
  }

  /** A node's actions mostly come in the same order each time, so that place is tried first. */
  function edgeOf(node: Node, action: unknown, place: number): Edge {
    const { actions, edges } = node;
    const isInPlace = place < actions.length && runner.takeAction.run([actions[place]], action) !== undefined;
    return edges[isInPlace ? place : actions.findIndex((other) => equal(other, action))] ?? addEdge(node, action);
  }

  function addEdge({ actions, edges }: Node, action: unknown): Edge {
    const edge = { action: runner.copyAction.run(action), visits: 0, offered: 0, total: 0, unscored: 0 };
    actions.push(edge.action);
    edges.push(edge);
    return edge;
  }

  function select(node: Node, legal: readonly unknown[]): Edge {
    const weight = exploration * seen.spread();
    const isNew = node.edges.length === 0;
    let [best, bestBound]: [Edge | undefined, number] = [undefined, -Infinity];
    for (let place = 0; place < legal.length; place++) {
      const edge = isNew ? addEdge(node, legal[place]) : edgeOf(node, legal[place], place);
      const { visits } = edge;
      const logOffered = Math.log(++edge.offered);
      const bound = visits === 0 ? Infinity : totalOf(edge) / visits + weight * Math.sqrt(logOffered / visits);
      if (!best || bound > bestBound) [best, bestBound] = [edge, bound];
    }
    return best!;
  }

  /** Each seat's score, if there is one. */
  function playOut(first: Edge, path: [Edge, seat: number][]): readonly number[] | undefined {
    playout.begin(start(playout.dice));
    let seat = runner.namesSeats ? chooser : runner.actor(playout.current.state);
    // The tree grows by one node a game. From there on, the rollout policy plays.
    for (let edge: Edge | undefined = first; edge; ) {
      path.push([edge, seat]);
      playout.step(edge.action, seat);
      const { state, steps } = playout.current;
      if (steps === maxSteps || runner.outcome(state)) break;
      seat = runner.actor(state);
      const node = nodeOf(state, seat);
      edge = node.visits++ > 0 ? select(node, someActions(runner, state)) : undefined;
    }
    const outcome = playout.playOn(maxSteps);
    const { state, steps } = playout.current;
    return seen.record(outcome?.scores, state)?.map((score) => score - HASTE * seen.spread() * steps);
  }

  const root: Node = { visits: 0, actions: [], edges: [] };
  for (let iteration = 0; iteration < iterations; iteration++) {
    const first = select(root, actions);
    // Common random numbers: every action's nth try has the same dice, so luck cancels out of their comparison.
    ofGame.begin(first.visits);
    ofPolicy.begin(first.visits);
    const path: [Edge, number][] = [];
    const scores = playOut(first, path);
    for (const [edge, seat] of path) {
      edge.visits++;
      if (scores) edge.total += scores[seat]!;
      else edge.unscored++;
    }
  }
  return root.edges.reduce((best, edge) =>
    (edge.visits - best.visits || totalOf(edge) - totalOf(best)) > 0 ? edge : best,
  ).action;
}
