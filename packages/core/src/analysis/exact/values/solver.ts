import { show } from '../../../json/show.js';
import { requireActions } from '../../../runner/policies.js';
import { checkedFrom, type Runner } from '../../../runner/runner.js';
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

/** What one assessment found. Later exploring leaves it as it is. */
export interface Plan {
  /** As in `Guarantees`. */
  readonly values: Float64Array;
  /** Whether the node had been explored. */
  covers(node: number): boolean;
  /** The choice to make at a node, or -1 if it had not been explored. */
  choiceAt(node: number): number;
}

/** A game's explored part, with what each seat can guarantee in it. */
export class Solver {
  readonly space: StateSpace;
  /** Each seat's guarantee from a state that is not explored and has earned nothing. */
  readonly unexplored: readonly [number, number];
  plan!: Plan;
  /** Whether several seats could act in some explored state. */
  severalActors = false;
  /** A score that some policy is proved to get from the start. */
  baseline = -Infinity;
  /** Whether the start's lower bound is that score, which the plan alone may not get. */
  restsOnBaseline = false;
  /** Whether `onProgress` has said to stop. */
  stopped = false;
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

  solveRoot(): Assessment {
    this.space.start(checkedFrom(this.runner, this.options.from));
    const assessment = this.refineAround(ROOT);
    this.keyCheck?.run();
    return assessment;
  }

  /** Whether it may explore no further. */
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

  /** Seat 0's score, from what each seat can guarantee. */
  boundsOf(first: number, second: number): Bounds {
    return boundsBetween([first, -second], this.runner.scoreRange, this.cancellation, this.tolerance);
  }

  private refineAround(goal: number): Assessment {
    const onProgress: ExactOptions['onProgress'] = (progress) =>
      !(this.stopped = this.options.onProgress?.(progress) === false);
    return refine(this.space, goal, { ...this.options, onProgress }, (effort) => this.assess(goal, effort));
  }

  private assess(goal: number, effort: Effort): Assessment {
    const { runner, unexplored, tolerance } = this;
    const { graph, outcomes } = this.space;
    const oneSeat = runner.seats === 1;
    if (!oneSeat) checkConstantSum(outcomes.values());
    const values = new Float64Array(2 * graph.size + 2);
    const { earned } = this.space;
    for (let node = 0; node < graph.size; node++) {
      const settled = node < earned.length ? earned[node]! : 0;
      values[2 * node] = unexplored[0] - settled;
      values[2 * node + 1] = unexplored[1] + settled;
    }
    // What the first state of a choice had earned says nothing of the others that share it.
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

  /** The widest bounds among a node's choices. */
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

/** Values that differ by this part count as tied. */
const TIE = 1e-12;

/** This much follows the choice with the best guarantee, so that work which is stopped early has a good policy. */
const SAFE_PART = 0.5;

/** Weight goes round a component this often. What is still circling then is dropped: these are only priorities. */
const ROUNDS = 8;

/**
 * Follows the gap between a node's bounds to the unexplored nodes that cause it. Each seat takes the choices that
 * could be best for it, since no other can keep the bounds apart, and weight stops where the gap is `negligible`.
 */
export function findPriorities(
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

  function pass(node: number): void {
    const weight = weights[node]!;
    if (weight === 0 || !graph.isExplored(node)) return;
    weights[node] = 0;
    if (!(-values[2 * node]! - values[2 * node + 1]! > negligible)) return;
    const rival = 1 - graph.kind[node]!;
    const conceded = values[2 * node + rival]!;
    const tied = conceded === -Infinity ? conceded : conceded + negligible + TIE * Math.abs(conceded);
    const [first, end] = [graph.firstChoice[node]!, graph.endChoice[node]!];
    let optimistic = 0;
    for (let choice = first; choice < end; choice++) if (graph.expected(choice, values, rival) <= tied) optimistic++;
    for (let choice = first; choice < end; choice++)
      if (graph.expected(choice, values, rival) <= tied) send(choice, (weight * (1 - SAFE_PART)) / optimistic);
    send(chosen[node]!, optimistic === 0 ? weight : weight * SAFE_PART);
  }

  for (let choice = graph.firstChoice[goal]!; choice < graph.endChoice[goal]!; choice++) send(choice, 1);
  for (let component = condensation.count - 1; component >= 0; component--) {
    const sole = condensation.soleNode(component);
    if (sole !== -1) pass(sole);
    else {
      const nodes = condensation.nodesOf(component);
      for (let round = 0; round < ROUNDS; round++) for (let at = nodes.length - 1; at >= 0; at--) pass(nodes[at]!);
    }
  }
  return weights;
}
