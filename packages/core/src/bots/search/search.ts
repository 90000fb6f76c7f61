// One decision of Monte Carlo tree search, with the UCT selection rule (Kocsis and Szepesvári, 2006).
//
// With secrets it is information set MCTS with a tree for each seat (Cowling, Powley and Whitehouse, 2012): a node is
// all that one seat has observed. That alone would let a rival find the searcher's hand by trial and error, because the
// hand is the same in every sample. So a rival learns only in playouts of its own, which start from a state that is
// sampled again from the rival's view.

import type { Policy } from '../../game/game.js';
import { DerivedDice } from '../../random/derived-dice.js';
import type { Dice } from '../../random/dice.js';
import { derive, type Rng } from '../../random/rng.js';
import type { Codec } from '../../runner/codec.js';
import { earnedScores, Playout } from '../../runner/playout.js';
import { randomPolicy, requireActions } from '../../runner/policies.js';
import type { Runner } from '../../runner/runner.js';
import { Observers } from './observers.js';
import { CountedDice, linkToEnd, linkToNode, lossIn, provenChoice, shortenWin } from './proofs.js';
import type { Samples } from './samples.js';
import { createNode, type Edge, type Node, SearchTree } from './search-tree.js';

/** The decision that one search has to make, and the settings for that search. */
interface Decision {
  readonly view: unknown;
  readonly actions: readonly unknown[];
  /** The seat that is choosing, which need not be the lowest actor. */
  readonly seat: number;
  /** The states that playouts start from. Without them the view is the true state, and proofs are possible. */
  readonly samples: Samples | undefined;
  readonly rollouts: readonly Policy[];
  readonly rng: Rng;
  /** Encodes the views that identify nodes. The codec outlives the search, so that its compiled code is reused. */
  readonly codec: Codec;
  /** Wraps the dice that the rules get. */
  readonly watch: (dice: Dice) => Dice;
  readonly iterations: number;
  readonly shouldStop: ((iterations: number) => unknown) | undefined;
  readonly exploration: number;
  readonly maxSteps: number;
}

/**
 * Each step of a playout costs this fraction of the spread of the scores, so that of two equal lines the shorter wins.
 */
const STEP_PENALTY = 1e-7;

/**
 * With secrets, a seat that has a rollout policy follows it until a node has had this many visits. Few observation
 * histories come up often, and trying every action in the others would only put random moves in place of good ones.
 */
const VISITS_BEFORE_EXPLORING = 16;

/** The tree of one decision, and the playouts that grow it. */
export class Search {
  readonly root: Node;
  /** The number of playouts so far. */
  done = 0;
  /** Whether the budget is spent, `shouldStop` has said so, or a proof has settled the decision. */
  isOver = false;

  private readonly tree: SearchTree;
  private readonly gameDice: CountedDice;
  private readonly policyDice: DerivedDice;
  private readonly playout: Playout;
  private readonly seen: PlayoutScores;

  /** `runner` has JSON states. Games are played on `playoutRunner`, which differs from it for a script. */
  constructor(
    readonly runner: Runner,
    private readonly playoutRunner: Runner,
    readonly decision: Decision,
  ) {
    const { actions, seat, rollouts, rng, codec, watch } = decision;
    this.gameDice = new CountedDice(rng);
    this.policyDice = new DerivedDice(derive(rng, 'policy'));
    this.playout = new Playout(playoutRunner, rollouts, watch(this.gameDice.dice), this.policyDice.dice);
    this.tree = new SearchTree(runner, codec);
    this.seen = new PlayoutScores(playoutRunner);
    this.root = createNode(seat, true);
    for (const action of actions) this.addAction(action);
  }

  addAction(action: unknown): Edge {
    return this.tree.addEdge(this.root, action);
  }

  /** Returns the state from which every action's try with this index starts. */
  startOf(index: number): unknown {
    const { samples, view } = this.decision;
    return samples ? samples.at(index) : view;
  }

  /** Spends the budget as plain UCT does, and returns the action to play. */
  byConfidenceBounds(): unknown {
    while (!this.isOver) this.tryAction(this.select(this.root, this.decision.actions));
    return this.conclude();
  }

  /**
   * Plays one game that starts with an edge of the root. Returns the searcher's score, or `undefined` if there is none.
   *
   * This uses common random numbers: the nth try of every action has the same state and dice, so luck cancels out
   * between actions.
   */
  tryAction(first: Edge): number | undefined {
    const index = first.visits;
    const start = this.startOf(index);
    this.begin(start, index);
    const path = [first];
    let rival: number | undefined;
    if (this.runner.hidden) rival = this.descendBySeat(first.action, this.root.seat, path);
    else this.descend(first, path);
    const scores = this.finish(path);
    if (rival !== undefined && !this.isOver) this.teach(rival, start, first.action);
    return scores?.[this.root.seat];
  }

  /** Returns the number that stands for a playout's score, which is missing if a game with no limit was cut off. */
  valueOf(score: number | undefined): number {
    return score ?? this.seen.unscored();
  }

  /** Returns the action that a proof recommends, or else `preferred` unless it is lost, or else the one tried most. */
  conclude(preferred?: Edge): unknown {
    const { root, runner, tree, gameDice, decision } = this;
    if (root.proof && root.proof.wins[root.seat]! < Infinity) {
      const maxNodes = decision.iterations - this.done;
      shortenWin(runner, { tree, root, state: decision.view, gameDice, maxNodes, mayContinue: () => this.count() });
    }
    const proven = provenChoice(root);
    if (proven) return proven.action;
    const open = root.edges.filter((edge) => lossIn(edge, root.seat) === Infinity);
    if (preferred && open.includes(preferred)) return preferred.action;
    const isBetter = (edge: Edge, than: Edge): boolean =>
      (edge.visits - than.visits || this.totalOf(edge) - this.totalOf(than)) > 0;
    return open.reduce((best, edge) => (isBetter(edge, best) ? edge : best)).action;
  }

  /** Counts an iteration, and returns whether another one is allowed. */
  private count(): boolean {
    const { iterations, shouldStop } = this.decision;
    return ++this.done < iterations && !shouldStop?.(this.done);
  }

  private begin(state: unknown, diceIndex: number): void {
    this.gameDice.begin(diceIndex);
    this.policyDice.begin(diceIndex);
    this.playout.begin(state);
  }

  /** Plays down the tree of a game with no secrets, as far as one new node, and appends the later edges to `path`. */
  private descend(first: Edge, path: Edge[]): void {
    const { playoutRunner: runner, playout, gameDice, tree } = this;
    const { samples, maxSteps } = this.decision;
    for (let edge = first; ; path.push(edge)) {
      const { draws } = gameDice;
      playout.step(edge.action, edge.from.seat);
      const links = !samples && !edge.isDeterministic && gameDice.draws === draws;
      const { state, steps } = playout.current;
      const outcome = runner.outcome(state);
      if (outcome && links) linkToEnd(runner, edge, outcome);
      if (outcome || steps === maxSteps) return;
      const node = tree.nodeOf(runner, state);
      if (links) linkToNode(runner, edge, node);
      if (node.visits++ === 0) return;
      edge = this.select(node, requireActions(runner, state));
    }
  }

  /**
   * Plays down each seat's own tree, in a game with secrets, from a state that was sampled for the seat `learner`. Only
   * that seat and the searcher explore, and have their edges appended to `path`. The others play as they have learnt to.
   * Returns a rival that has met the same choice before, and so is worth teaching.
   */
  private descendBySeat(first: unknown, learner: number, path: Edge[]): number | undefined {
    const { playoutRunner: runner, playout, tree } = this;
    const { seat: searcher, rollouts, samples, maxSteps } = this.decision;
    // A rollout policy is taken to be how that rival plays, so only the rivals that have none need a tree.
    const seats = [...rollouts.keys()].filter(
      (seat) => seat === searcher || (rollouts[seat] === randomPolicy && samples!.servesSeat(seat)),
    );
    const observers = new Observers(playout, tree, seats);
    // The real searcher's first view never varies, so it is left out. That also keeps its nodes apart from those of the
    // searcher that a rival imagines, who may not know what the real one was told.
    for (const seat of seats) if (seat !== searcher || learner !== searcher) observers.look(seat);
    const toTeach: number[] = [];
    observers.step(first, searcher);
    while (observers.size > 0 && playout.current.steps < maxSteps && !runner.outcome(playout.current.state)) {
      const { state } = playout.current;
      const seat = runner.actor(state);
      const node = observers.nodeOf(seat);
      let edge: Edge | undefined;
      if (node && seat === searcher) {
        if (node.visits++ < (rollouts[seat] === randomPolicy ? 1 : VISITS_BEFORE_EXPLORING)) observers.drop(seat);
        else path.push((edge = this.select(node, requireActions(runner, state, seat))));
      } else if (node) {
        // A rival's hand differs from sample to sample, so most of its nodes are too rare to learn in. Until one is
        // common, the rival uses what it has learnt of the same actions over all of its hands.
        const general = observers.generalNodeOf(seat);
        const legal = requireActions(runner, state, seat);
        const isCommon = ++node.visits > 2 * legal.length;
        if (general.visits++ === 0) observers.drop(seat);
        else if (seat === learner) path.push((edge = this.select(isCommon ? node : general, legal)));
        else {
          if (legal.length > 1) toTeach.push(seat);
          edge = this.asLearnt(node, legal) ?? this.asLearnt(general, legal);
        }
      }
      observers.step(edge ? edge.action : playout.ask(runner.copy.run(state), state, seat), seat);
    }
    return toTeach[this.done % toTeach.length];
  }

  /** Plays the searcher's action once more, in a state that a rival could not tell from `start`, for the rival to learn. */
  private teach(rival: number, start: unknown, action: unknown): void {
    const imagined = this.decision.samples!.imaginedBy(rival, start, action);
    if (imagined === undefined) return;
    this.begin(imagined, 2 ** 31 + this.done);
    const path: Edge[] = [];
    this.descendBySeat(action, rival, path);
    this.finish(path);
  }

  /** Plays the game to its end with the rollout policies, and adds its scores to the edges of `path`. Returns them. */
  private finish(path: readonly Edge[]): readonly number[] | undefined {
    const { playout, seen, root, runner } = this;
    const outcome = playout.playOn(this.decision.maxSteps);
    const { state, steps } = playout.current;
    // The lowest score pays no step penalty. Where most playouts lose, the search would otherwise try to lose soonest.
    const withStepPenalty = (score: number): number =>
      score - STEP_PENALTY * Math.min(seen.spread(), score - runner.scoreRange[0]) * steps;
    const scores = seen.record(outcome?.scores, state)?.map(withStepPenalty);
    for (const edge of path) {
      edge.visits++;
      if (scores) edge.total += scores[edge.from.seat]!;
      else edge.unscored++;
    }
    this.isOver = (root.proof !== undefined && provenChoice(root) !== undefined) || !this.count();
    return scores;
  }

  /**
   * Chooses a node's edge by proof if there is one, or else by UCB1 among the legal actions that are not proven losses.
   *
   * UCB1 scales its bounds by the scores seen so far, so it would give up on a rare prize that has not come up yet. So
   * of a node's n tries, about 2n^(2/3) are owed to its actions in equal shares, which is known as forced exploration.
   * Forced tries drag down the mean of the action above them, so below the root they stop once the scores seen so far
   * span the game's whole range.
   */
  private select(node: Node, legal: readonly unknown[]): Edge {
    const proven = node.proof && provenChoice(node);
    if (proven) return proven;
    const { tree } = this;
    const weight = this.decision.exploration * this.seen.spread();
    const [lowest, highest] = this.runner.scoreRange;
    const isForcing = weight > 0 && (node === this.root || this.seen.spread() < highest - lowest);
    const isNew = node.edges.length === 0;
    let best: Edge | undefined;
    let bestBound = -Infinity;
    for (let place = 0; place < legal.length; place++) {
      const edge = isNew ? tree.addEdge(node, legal[place]) : tree.edgeOf(node, legal[place], place);
      if (edge.proof && node.isProvable && lossIn(edge, node.seat) < Infinity) continue;
      const { visits } = edge;
      const availability = ++edge.availability;
      const owed = ((visits + 2) * legal.length) / 2;
      const isOwed = visits === 0 || (isForcing && owed * owed * owed < availability * availability);
      const bound = isOwed
        ? Infinity
        : this.totalOf(edge) / visits + weight * Math.sqrt(Math.log(availability) / visits);
      if (!best || bound > bestBound) {
        best = edge;
        bestBound = bound;
      }
    }
    return best ?? node.edges[0]!;
  }

  /**
   * Chooses an edge at random, weighted by the square of its tries, or returns `undefined` if some have had none.
   * Always taking the best edge would turn a blind guess into a fixed one, which might happen to be right.
   */
  private asLearnt(node: Node, legal: readonly unknown[]): Edge | undefined {
    if (node.edges.length === 0) return undefined;
    const edges = legal.map((action, place) => this.tree.edgeOf(node, action, place));
    if (edges.some(({ visits }) => visits === 0)) return undefined;
    return edges[this.policyDice.dice.weighted(edges.map(({ visits }) => visits ** 2))];
  }

  private totalOf({ total, unscored }: Edge): number {
    return unscored === 0 ? total : total + unscored * this.seen.unscored();
  }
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
