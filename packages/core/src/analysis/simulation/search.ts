import type { Policy } from '../../engine/game.js';
import { askPolicy, someActions } from '../../engine/policies.js';
import type { Runner } from '../../engine/runner.js';
import { DerivedDice } from '../../random/derived.js';
import type { Dice } from '../../random/dice.js';
import { derive, type Rng } from '../../random/rng.js';

export interface Search {
  readonly actions: readonly unknown[];
  readonly iterations: number;
  readonly exploration: number;
  readonly maxSteps: number;
  readonly rollouts: readonly Policy[];
  readonly rng: Rng;
  /** A state to play out from. */
  readonly start: (dice: Dice) => unknown;
}

/** A decision, as its actor sees it. Its edges are keyed by action. */
interface Node {
  visits: number;
  readonly edges: Map<string, Edge>;
}

/** An action, which is also a chance node: the dice decide which decision comes next. */
interface Edge {
  readonly action: unknown;
  visits: number;
  /** How often it could have been chosen. With hidden information, that differs from its node's visits. */
  offered: number;
  total: number;
}

/** Each step of a playout costs this part of the spread of the scores, so that among equals the search finishes sooner. */
const HASTE = 1e-7;

/** UCT, over information sets where there is hidden information. It returns the action that was tried most. */
export function search(
  runner: Runner,
  { actions, iterations, exploration, maxSteps, rollouts, rng, start }: Search,
): unknown {
  const [ofGame, ofPolicy] = [new DerivedDice(rng), new DerivedDice(derive(rng, 'policy'))];
  const [dice, policyDice] = [ofGame.dice, ofPolicy.dice];

  // Many orders of rolls lead to one state, so nodes are shared among all the paths to them.
  const nodes = new Map<string, Node>();

  // Scores are judged against those that playouts have really given, since the range may be far wider.
  let [lowest, highest] = [Infinity, -Infinity];
  const spread = (): number => (highest > lowest ? highest - lowest : Math.max(1, Math.abs(highest)));

  function nodeOf(state: unknown, seat: number): Node {
    const key = seat + JSON.stringify(runner.view(state, seat));
    if (!nodes.has(key)) nodes.set(key, { visits: 0, edges: new Map() });
    return nodes.get(key)!;
  }

  function edgeOf({ edges }: Node, action: unknown): Edge {
    const key = JSON.stringify(action);
    if (!edges.has(key)) edges.set(key, { action, visits: 0, offered: 0, total: 0 });
    return edges.get(key)!;
  }

  function select(node: Node, legal: readonly unknown[]): Edge {
    const edges = legal.map((action) => edgeOf(node, action));
    for (const edge of edges) edge.offered++;
    const promise = ({ visits, offered, total }: Edge): number =>
      visits === 0 ? Infinity : total / visits + exploration * spread() * Math.sqrt(Math.log(offered) / visits);
    return edges.reduce((best, edge) => (promise(edge) > promise(best) ? edge : best));
  }

  /** Each seat's score. A game that is cut off is lost for one seat, and drawn for several. */
  function playOut(first: Edge, path: [Edge, seat: number][]): readonly number[] {
    let state = start(dice);
    let edge: Edge | undefined = first;
    for (let steps = 0; steps < maxSteps; steps++) {
      const seat = runner.actor(state);
      const next = runner.copy.run(state);
      const node: Node | undefined = steps > 0 && edge ? nodeOf(state, seat) : undefined;
      // The tree grows by one node a game. From there on, the rollout policy plays.
      if (steps > 0) edge = node && node.visits++ > 0 ? select(node, someActions(runner, state)) : undefined;
      if (edge) path.push([edge, seat]);
      const action = edge ? edge.action : askPolicy(runner, rollouts[seat]!, state, next, seat, policyDice);
      runner.apply(next, runner.copyAction.run(action), dice, seat);
      state = next;
      const outcome = runner.outcome(state);
      if (!outcome) continue;
      lowest = Math.min(lowest, ...outcome.scores);
      highest = Math.max(highest, ...outcome.scores);
      return outcome.scores.map((score) => score - HASTE * spread() * steps);
    }
    const [min, max] = runner.scoreRange;
    const score = runner.seats === 1 ? min : min / 2 + max / 2;
    [lowest, highest] = [Math.min(lowest, score), Math.max(highest, score)];
    return Array.from({ length: runner.seats }, () => score - HASTE * spread() * maxSteps);
  }

  const root: Node = { visits: 0, edges: new Map() };
  for (let iteration = 0; iteration < iterations; iteration++) {
    const first = select(root, actions);
    // Common random numbers: every action's nth try has the same dice, so luck cancels out of their comparison.
    ofGame.begin(first.visits);
    ofPolicy.begin(first.visits);
    const path: [Edge, number][] = [];
    const scores = playOut(first, path);
    for (const [edge, seat] of path) {
      edge.visits++;
      edge.total += scores[seat]!;
    }
  }
  return [...root.edges.values()].reduce((best, edge) =>
    (edge.visits - best.visits || edge.total - best.total) > 0 ? edge : best,
  ).action;
}
