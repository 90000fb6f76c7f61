// Monte Carlo tree search with the UCT selection rule (Kocsis and Szepesvári, 2006). With hidden information it is
// information set MCTS (Cowling, Powley and Whitehouse, 2012), which needs a `sample` function to make up states. It
// assumes that each seat maximises its own score. search-tree.ts holds the nodes, and proofs.ts proves wins and losses.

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

/** Makes up a full state that is consistent with what a seat can see. The literature calls this a determinisation. */
export type Sampler<T extends GameTypes = GameTypes> = (view: T['view'], context: PolicyContext<T>) => T['state'];

/** How long `treeSearch` searches, and how it plays games out. */
export interface TreeSearchOptions<T extends GameTypes = GameTypes> {
  /** How many games are played out for each decision. Default 1,000. */
  readonly iterations?: number | undefined;
  /**
   * Called between iterations, with the number done for this decision. Return `true` to choose at once, as when time is
   * up. By default the search does not stop early.
   */
  readonly shouldStop?: ((iterations: number) => boolean) | undefined;
  /**
   * The policy, or one for each seat, that plays a game on once it has left the search tree. Default `randomPolicy`.
   */
  readonly rollout?: Policies<T> | undefined;
  /**
   * Makes up a state from a view at the start of each iteration. A game with hidden information needs it. Default:
   * none.
   */
  readonly sample?: Sampler<T> | undefined;
  /** The exploration constant of UCB1. A higher value favours actions that have been tried less. Default 0.7. */
  readonly exploration?: number | undefined;
  /** A game that is played out is cut off after this many steps. Default 500. */
  readonly maxSteps?: number | undefined;
}

/**
 * Returns a policy that plays by Monte Carlo tree search, for any number of seats. The policy sees only its seat's
 * view, and draws only from its own dice.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { treeSearch } from 'rollstep/analysis';
 * import { dragon } from 'rollstep/dragon';
 * import { choose, play, startMatch } from 'rollstep/replay';
 *
 * const bot = treeSearch(dragon, { iterations: 100 });
 * const match = startMatch(dragon, createRng(1));
 * console.log(play(match, choose(match, bot, createRng(2))).ok); // true
 * ```
 */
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
    // The search uses the config of the game in play, so that one policy serves every point of a sweep.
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
      isTrueState: !sample,
    });
  };
  // A simulation identifies a policy by its source text. The wrapper keeps a search that may stop early from being
  // mistaken for a search of fixed length.
  return shouldStop ? (view, context) => policy(view, context) : policy;
}

/** The decision that one search has to make, and the settings for that search. */
interface Search {
  readonly actions: readonly unknown[];
  /** The seat that is choosing, which need not be the lowest actor. */
  readonly seat: number;
  readonly iterations: number;
  readonly shouldStop: ((iterations: number) => unknown) | undefined;
  readonly exploration: number;
  readonly maxSteps: number;
  readonly rollouts: readonly Policy[];
  readonly rng: Rng;
  /** Encodes the views that identify nodes. The codec outlives the search, so that its compiled code is reused. */
  readonly codec: Codec;
  /** Returns the state from which one playout starts. */
  readonly start: (dice: Dice) => unknown;
  /**
   * Whether `start` returns the true state and not a sample. Wins and losses can be proven only from the true state.
   */
  readonly isTrueState: boolean;
}

/**
 * Each step of a playout costs this fraction of the spread of the scores, so that of two equal lines the shorter wins.
 */
const STEP_PENALTY = 1e-7;

/** Searches one decision. Returns the action that a proof recommends, or else the action that was tried most. */
function search(runner: Runner, options: Search): unknown {
  const { actions, seat, iterations, shouldStop, exploration, maxSteps, rollouts, rng, start, isTrueState } = options;
  const [gameDice, policyDice] = [new CountedDice(rng), new DerivedDice(derive(rng, 'policy'))];
  const playout = new Playout(runner, rollouts, gameDice.dice, policyDice.dice);
  const tree = new SearchTree(runner, options.codec);
  const seen = new PlayoutScores(runner);
  const totalOf = ({ total, unscored }: Edge): number => (unscored === 0 ? total : total + unscored * seen.unscored());

  /**
   * Chooses a node's edge by proof if there is one, or else by UCB1 among the legal actions that are not proven losses.
   */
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
      const logAvailability = Math.log(++edge.availability);
      const bound = visits === 0 ? Infinity : totalOf(edge) / visits + weight * Math.sqrt(logAvailability / visits);
      if (!best || bound > bestBound) [best, bestBound] = [edge, bound];
    }
    return best ?? node.edges[0]!;
  }

  /**
   * Plays one game that starts with `first`, and appends its edges to `path`. Returns the scores, if the game has any.
   */
  function playOut(first: Edge, path: Edge[]): readonly number[] | undefined {
    playout.begin(start(playout.dice));
    // The tree grows by one node in each playout. After that node, the rollout policy plays.
    for (let edge: Edge | undefined = first; edge; ) {
      path.push(edge);
      const { draws } = gameDice;
      playout.step(edge.action, edge.from.seat);
      const links = isTrueState && !edge.isDeterministic && gameDice.draws === draws;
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
    // The lowest score pays no step penalty. Where most playouts lose, the search would otherwise try to lose soonest.
    const withStepPenalty = (score: number): number =>
      score - STEP_PENALTY * Math.min(seen.spread(), score - runner.scoreRange[0]) * steps;
    return seen.record(outcome?.scores, state)?.map(withStepPenalty);
  }

  const root = createNode(seat, true);
  let done = 0;
  /** Counts an iteration, and returns whether another one is allowed. */
  const mayContinue = (): boolean => ++done < iterations && !shouldStop?.(done);
  let isSettled: boolean;
  do {
    const first = select(root, actions);
    // This uses common random numbers: the nth try of every action has the same dice, so luck cancels out between
    // actions.
    gameDice.begin(first.visits);
    policyDice.begin(first.visits);
    const path: Edge[] = [];
    const scores = playOut(first, path);
    for (const edge of path) {
      edge.visits++;
      if (scores) edge.total += scores[edge.from.seat]!;
      else edge.unscored++;
    }
    isSettled = root.proof !== undefined && provenChoice(root) !== undefined;
  } while (!isSettled && mayContinue());

  if (root.proof && root.proof.wins[root.seat]! < Infinity) {
    const [state, maxNodes] = [start(gameDice.dice), iterations - done];
    shortenWin(runner, { tree, root, state, gameDice, maxNodes, mayContinue });
  }
  const mostTried = (): Edge =>
    root.edges
      .filter((edge) => lossIn(edge, root.seat) === Infinity)
      .reduce((best, edge) => ((edge.visits - best.visits || totalOf(edge) - totalOf(best)) > 0 ? edge : best));
  return (provenChoice(root) ?? mostTried()).action;
}

/**
 * Tracks the lowest and highest scores of a search's playouts, since the game's score range may be far wider, or
 * infinite.
 */
class PlayoutScores {
  private lowest = Infinity;
  private highest = -Infinity;
  private readonly cutOff: readonly number[] | undefined;

  constructor(private readonly runner: Runner) {
    const [min, max] = runner.scoreRange;
    const score = runner.seats === 1 ? min : min / 2 + max / 2;
    this.cutOff = Number.isFinite(score) ? Array.from({ length: runner.seats }, () => score) : undefined;
  }

  /**
   * Records and returns each seat's score for a playout. A game that was cut off scores what has been earned, or else
   * counts as a loss in a one-seat game and as a draw in any other. If an infinite score range has no number for that,
   * the result is `undefined`, and the search uses `unscored` instead.
   */
  record(final: readonly number[] | undefined, state: unknown): readonly number[] | undefined {
    const scores = final ?? earnedScores(this.runner, state) ?? this.cutOff;
    for (const score of scores ?? []) {
      this.lowest = Math.min(this.lowest, score);
      this.highest = Math.max(this.highest, score);
    }
    return scores;
  }

  /**
   * Returns the distance between the lowest and highest scores so far, or a positive stand-in until two scores differ.
   */
  spread(): number {
    const { lowest, highest } = this;
    if (highest < lowest) return 1;
    return highest > lowest ? highest - lowest : Math.max(1, Math.abs(highest));
  }

  /**
   * Returns the value of a playout with no scores: below every score so far in a one-seat game, and otherwise their
   * midpoint.
   */
  unscored(): number {
    const { lowest, highest } = this;
    if (highest < lowest) return 0;
    return this.runner.seats === 1 ? lowest - this.spread() : lowest / 2 + highest / 2;
  }
}
