import type { Game, GameTypes, Policy, PolicyContext } from '../../game/game.js';
import { copy } from '../../json/copy.js';
import { DerivedDice } from '../../random/derived-dice.js';
import type { Dice } from '../../random/dice.js';
import { createRng, derive, type Rng } from '../../random/rng.js';
import type { Codec } from '../../runner/codec.js';
import { earnedScores, Playout } from '../../runner/playout.js';
import { type Policies, randomPolicy, requireActions, seatPolicies } from '../../runner/policies.js';
import { type Runner, runnerOf } from '../../runner/runner.js';
import {
  aCount,
  aFunction,
  aPolicy,
  atLeast,
  badOption,
  checkOptions,
  optional,
  orNone,
} from '../../validation/options.js';
import { CountedDice, linkToEnd, linkToNode, lossIn, provenChoice, shortenWin } from './proofs.js';
import { createNode, type Edge, type Node, SearchTree } from './search-tree.js';

/** Makes up a whole state that fits what a seat can see. */
export type Sampler<T extends GameTypes = GameTypes> = (view: T['view'], context: PolicyContext<T>) => T['state'];

/** How long `treeSearch` searches, and how it plays games out. */
export interface TreeSearchOptions<T extends GameTypes = GameTypes> {
  /** How many games are played out for each decision. Default 1,000. */
  readonly iterations?: number | undefined;
  /** Asked between iterations, with the number done for this decision. Return `true` to choose at once, as when time is up. */
  readonly shouldStop?: ((iterations: number) => boolean) | undefined;
  /** How they are played beyond the tree. Default: at random. */
  readonly rollout?: Policies<T> | undefined;
  /** Needed for a game with hidden information. */
  readonly sample?: Sampler<T> | undefined;
  /** How much an action that has been tried little is favoured. Default 0.7. */
  readonly exploration?: number | undefined;
  /** A game that is played out is cut off after this many steps. Default 500. */
  readonly maxSteps?: number | undefined;
}

/** A policy that plays by Monte Carlo tree search, for any number of seats. It sees only its view and its own dice. */
export function treeSearch<T extends GameTypes>(game: Game<T>, options: NoInfer<TreeSearchOptions<T>> = {}): Policy<T> {
  let runner = runnerOf(game);
  const expected = {
    iterations: optional(aCount(1)),
    shouldStop: orNone(aFunction),
    rollout: optional(aPolicy),
    sample: orNone(aFunction),
    exploration: optional(atLeast(0)),
    maxSteps: optional(aCount(1)),
  };
  checkOptions('treeSearch', options, expected, arguments[2]);
  const { iterations = 1000, shouldStop, rollout = randomPolicy, sample, exploration = 0.7, maxSteps = 500 } = options;
  if (runner.hidden && !sample) {
    throw badOption(
      `${game.id} has hidden information, so tree search's sample`,
      'a function that makes a state from a view',
      sample,
    );
  }

  const codec = runner.createCodec();

  const policy: Policy<T> = (view, context) => {
    const { actions, config, dice, seat } = context;
    if (actions.length === 1) return actions[0];
    // The config is the one in play, so that one policy serves every point of a sweep.
    if (config !== runner.config) runner = runnerOf(game, config);
    return search(runner, {
      actions,
      seat: runner.namesSeats || sample ? seat : runner.actor(view),
      codec,
      iterations,
      shouldStop,
      exploration,
      maxSteps,
      rollouts: seatPolicies<T>(runner, rollout),
      rng: createRng(dice.int(0, 2 ** 32 - 1, 'tree search')),
      start: (own) => (sample ? sample(copy(view), { ...context, actions: copy(actions), dice: own }) : view),
      isKnown: !sample,
    });
  };
  // A run knows a policy by its source, and a search that may be stopped must not pass for one of a fixed length.
  return shouldStop ? (view, context) => policy(view, context) : policy;
}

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
      edge = node.visits++ > 0 ? select(node, requireActions(runner, state)) : undefined;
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

/** The scores of one search's playouts. They are judged against each other, since the range may be far wider, or infinite. */
export class PlayoutScores {
  private lowest = Infinity;
  private highest = -Infinity;
  private readonly cutOff: readonly number[] | undefined;

  constructor(private readonly runner: Runner) {
    const [min, max] = runner.scoreRange;
    const score = runner.seats === 1 ? min : min / 2 + max / 2;
    this.cutOff = Number.isFinite(score) ? Array.from({ length: runner.seats }, () => score) : undefined;
  }

  /**
   * Each seat's score. A game that is cut off keeps what is earned, or else is lost for one seat and drawn for several.
   * Where an infinite range has no number for that, there are no scores, and `unscored` stands in.
   */
  record(final: readonly number[] | undefined, state: unknown): readonly number[] | undefined {
    const scores = final ?? earnedScores(this.runner, state) ?? this.cutOff;
    for (const score of scores ?? []) {
      this.lowest = Math.min(this.lowest, score);
      this.highest = Math.max(this.highest, score);
    }
    return scores;
  }

  spread(): number {
    const { lowest, highest } = this;
    if (highest < lowest) return 1;
    return highest > lowest ? highest - lowest : Math.max(1, Math.abs(highest));
  }

  /** What a playout with no scores is worth, by those so far: less than any for one seat, and their middle for several. */
  unscored(): number {
    const { lowest, highest } = this;
    if (highest < lowest) return 0;
    return this.runner.seats === 1 ? lowest - this.spread() : lowest / 2 + highest / 2;
  }
}
