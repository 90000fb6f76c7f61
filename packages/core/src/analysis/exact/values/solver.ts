// The solver behind `solve`. It alternates between exploring states and solving the explored graph, in which an
// unexplored state counts as the worst case for each seat. The gap between the bounds guides what to explore next, an
// idea from bounded real-time dynamic programming (McMahan, Likhachev and Gordon, 2005).
//
// The game must have no hidden information, and either one seat or two whose scores sum to a constant.

import { show } from '../../../json/show.js';
import { requireActions } from '../../../runner/policies.js';
import { checkedStartState, type Runner } from '../../../runner/runner.js';
import { KeyCheck } from '../explore/key-check.js';
import { type Assessment, refine } from '../explore/refine.js';
import { StateSpace } from '../explore/state-space.js';
import { Condensation } from '../graph/condensation.js';
import { type Graph, ROOT } from '../graph/graph.js';
import { type Bounds, boundsBetween, cancellationOf, type ExactOptions, limitsOf, widthOf } from '../options.js';
import { checkConstantSum, unsolvable } from '../warnings.js';
import { findGuarantees, type Guarantees } from './guarantees.js';
import { type Effort, QUICK } from './interval-iteration.js';
import { soonestChoices } from './soonest-finish.js';

/** The values and choices from one solution of the explored graph. Later exploration does not change a plan. */
export interface Plan {
  /** The score that seat `s` can guarantee from node `n`, at index `2n + s`. Seat 1's score is minus seat 0's. */
  readonly values: Float64Array;
  /** Returns whether a node had been explored when the plan was made. */
  covers(node: number): boolean;
  /** Returns the best choice at a node, or -1 if the node had not been explored when the plan was made. */
  choiceAt(node: number): number;
}

/** Holds the explored part of a game, and the score that each seat can guarantee from each of its states. */
export class Solver {
  readonly space: StateSpace;
  /** Each seat's guarantee from a state that is not explored and has earned nothing. */
  readonly unexplored: readonly [number, number];
  /** The latest solution of the explored graph. `solveRoot` makes the first one. */
  plan!: Plan;
  /** Whether several seats could act in some explored state. */
  severalActors = false;
  /** A score that some policy is proved to get from the start. */
  baseline = -Infinity;
  /** Whether the start's lower bound comes from `baseline`, in which case following the plan may score less. */
  restsOnBaseline = false;
  /** Whether `onProgress` has said to stop. */
  stopped = false;
  /** The largest rounding error that is left when the game's highest and lowest scores cancel each other out. */
  private cancellation = 0;
  readonly tolerance: number;
  private readonly keyCheck: KeyCheck | undefined;

  constructor(
    readonly runner: Runner,
    private readonly options: ExactOptions,
  ) {
    const { id, hidden, key } = runner;
    if (hidden)
      throw unsolvable(
        `${id} has hidden information, and best play would look at what a seat cannot see`,
        'equilibrium, or else simulate',
      );
    if (runner.seats > 2) throw unsolvable(`${id} has ${runner.seats} seats, and best play is defined for one or two`);
    this.tolerance = limitsOf(options).tolerance;
    this.unexplored = [runner.scoreRange[0], -runner.scoreRange[1]];
    const choicesOf = (state: unknown): [unknown, number][][] => {
      if (runner.namesSeats) this.severalActors ||= runner.actors(state).length > 1;
      return requireActions(runner, state).map((action) => [[action, 1]]);
    };
    const merged = (state: unknown, node: number): void => this.keyCheck!.merged(state, node);
    this.space = new StateSpace(runner, choicesOf, limitsOf(options), { solving: true, merged });
    this.keyCheck = key && new KeyCheck(this.space);
  }

  /** Explores and solves from the start of the game, until the bounds meet or the budget is spent. */
  solveRoot(): Assessment {
    this.space.start(checkedStartState(this.runner, this.options.from));
    const assessment = this.refineAround(ROOT);
    this.keyCheck?.run();
    return assessment;
  }

  /** Returns whether exploration must stop, because the budget is spent or `onProgress` said so. */
  isSpent(): boolean {
    return this.stopped || this.space.isFull();
  }

  /** Explores further if that can still narrow the bounds of a state's actions. */
  focus(state: unknown): void {
    const { space } = this;
    if (!this.isSpent()) {
      const node = space.add(state, false);
      if (!space.graph.isExplored(node)) space.explore(node);
      if (!this.plan.covers(node) || this.gapAt(node) > this.tolerance) this.refineAround(node);
    }
    this.keyCheck?.run(state);
  }

  /** Converts the guarantees of seat 0 (`first`) and seat 1 (`second`) to bounds on seat 0's score. */
  boundsOf(first: number, second: number): Bounds {
    return boundsBetween([first, -second], this.runner.scoreRange, this.cancellation, this.tolerance);
  }

  private refineAround(goal: number): Assessment {
    const onProgress: ExactOptions['onProgress'] = (progress) =>
      !(this.stopped = this.options.onProgress?.(progress) === false);
    return refine(this.space, goal, { ...this.options, onProgress }, (effort) => this.assess(goal, effort));
  }

  /** Solves the graph as explored so far, stores the result in `plan`, and reports the gap that is left at `goal`. */
  private assess(goal: number, effort: Effort): Assessment {
    const { runner, unexplored, tolerance } = this;
    const { graph, outcomes } = this.space;
    const oneSeat = runner.seats === 1;
    if (!oneSeat) checkConstantSum(outcomes.values());
    // The extra node at the end is worth 0. `withStops` uses it as the target of a choice to stop playing.
    const values = new Float64Array(2 * graph.size + 2);
    const { earned } = this.space;
    for (let node = 0; node < graph.size; node++) {
      const alreadyEarned = node < earned.length ? earned[node]! : 0;
      values[2 * node] = unexplored[0] - alreadyEarned;
      values[2 * node + 1] = unexplored[1] + alreadyEarned;
    }
    // States that have earned different amounts can share a stand-in node, so the score range gives it no bound.
    for (const node of graph.reward ? graph.standIns : []) values.fill(-Infinity, 2 * node, 2 * node + 2);
    for (const [node, { scores }] of outcomes) values.set([scores[0]!, -scores[0]!], 2 * node);

    const worst = graph.reward ? ([-Infinity, -Infinity] as const) : unexplored;
    const condensation = new Condensation(graph);
    const guarantees = findGuarantees(graph, condensation, values, {
      oneSeat,
      endless: oneSeat ? [worst[0], -worst[0]] : worst,
      gainsForEver: (node) =>
        unsolvable(
          `${runner.id} has a cycle that can be repeated for ever at a gain${graph.standIns.has(node) ? '' : `, through ${show(this.space.stateOf(node))}`}`,
        ),
      // Errors add up along a chain of components, so each is settled far more finely than the tolerance.
      precision: effort === QUICK ? Math.min(1e-8, tolerance * 1e-4) : 0,
      effort,
    });
    let soonest: Int32Array | undefined;
    this.plan = {
      values,
      covers: (node) => (guarantees.choice[node] ?? -1) !== -1,
      choiceAt: (node) => (soonest ??= soonestChoices(graph, condensation, guarantees, runner.seats))[node] ?? -1,
    };
    this.cancellation = cancellationOf(outcomes.values());
    let gap = this.gapAt(goal);
    let score = this.boundsOf(values[2 * ROOT]!, values[2 * ROOT + 1]!);
    if (goal === ROOT && (this.restsOnBaseline = gap > tolerance && this.baseline > score.lower)) {
      score = { lower: Math.min(this.baseline, score.upper), upper: score.upper };
      gap = widthOf(score);
    }
    return {
      score,
      gap,
      converged: gap <= tolerance,
      weights: () => findPriorities(graph, condensation, guarantees, goal, tolerance * 1e-3),
    };
  }

  /** Returns the largest gap between the lower and upper bound of any of a node's choices. */
  private gapAt(node: number): number {
    let widest = 0;
    const { graph } = this.space;
    const { values } = this.plan;
    const earned = this.space.earned[node] ?? 0;
    for (let choice = graph.firstChoice[node]!; choice < graph.endChoice[node]!; choice++) {
      const bounds = this.boundsOf(
        graph.expected(choice, values, 0) + earned,
        graph.expected(choice, values, 1) - earned,
      );
      widest = Math.max(widest, widthOf(bounds));
    }
    return widest;
  }
}

/** Two values count as tied if their relative difference is at most this. */
const TIE_TOLERANCE = 1e-12;

/**
 * The share of a node's weight that follows the choice with the best guarantee, so that a search that is stopped early
 * still has a good policy.
 */
const SAFE_CHOICE_SHARE = 0.5;

/** How many times weight is passed round a cyclic component. Any rest is ignored, since weights only set priorities. */
const PRIORITY_ROUNDS = 8;

/**
 * Weighs each unexplored node by how much it keeps the bounds of `goal` apart. Weight flows forward from `goal` along
 * each seat's optimistic choices, those that could still prove best, since no other choice affects the gap. The flow
 * stops at nodes whose gap is `negligible`.
 */
function findPriorities(
  graph: Graph,
  condensation: Condensation,
  { values, choice: chosen }: Guarantees,
  goal: number,
  negligible: number,
): Float64Array {
  const weights = new Float64Array(graph.size);

  function send(choice: number, weight: number): void {
    for (let edge = graph.firstEdge[choice]!; edge < graph.firstEdge[choice + 1]!; edge++) {
      weights[graph.target[edge]!]! += weight * graph.chance[edge]!;
    }
  }

  function passWeightOn(node: number): void {
    const weight = weights[node]!;
    if (weight === 0 || !graph.isExplored(node)) return;
    weights[node] = 0;
    if (!(-values[2 * node]! - values[2 * node + 1]! > negligible)) return;
    const rival = 1 - graph.kind[node]!;
    const conceded = values[2 * node + rival]!;
    const tied = conceded === -Infinity ? conceded : conceded + negligible + TIE_TOLERANCE * Math.abs(conceded);
    const [first, end] = [graph.firstChoice[node]!, graph.endChoice[node]!];
    let optimistic = 0;
    for (let choice = first; choice < end; choice++) if (graph.expected(choice, values, rival) <= tied) optimistic++;
    for (let choice = first; choice < end; choice++)
      if (graph.expected(choice, values, rival) <= tied) send(choice, (weight * (1 - SAFE_CHOICE_SHARE)) / optimistic);
    send(chosen[node]!, optimistic === 0 ? weight : weight * SAFE_CHOICE_SHARE);
  }

  for (let choice = graph.firstChoice[goal]!; choice < graph.endChoice[goal]!; choice++) send(choice, 1);
  for (let component = condensation.count - 1; component >= 0; component--) {
    const sole = condensation.soleNode(component);
    if (sole !== -1) passWeightOn(sole);
    else {
      const nodes = condensation.nodesOf(component);
      for (let round = 0; round < PRIORITY_ROUNDS; round++)
        for (let at = nodes.length - 1; at >= 0; at--) passWeightOn(nodes[at]!);
    }
  }
  return weights;
}
