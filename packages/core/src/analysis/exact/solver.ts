import { someActions } from '../../engine/policies.js';
import { type Rules, shareOf } from '../../engine/rules.js';
import { RollstepError } from '../../error.js';
import { show } from '../../json/show.js';
import { Partition } from './cycle.js';
import { traceDoubt } from './doubt.js';
import { type Effort, QUICK } from './effort.js';
import { type Bounds, type ExactOptions, limitsOf } from './options.js';
import { type Assessment, refine } from './refine.js';
import { findShares, type Shares } from './shares.js';
import { ROOT, Space } from './space.js';

/** A game's explored part, with what each side is sure of in it. */
export class Solver {
  readonly space: Space;
  shares!: Shares;
  /** Whether `onProgress` has said to stop. */
  private stopped = false;
  private readonly tolerance: number;
  private readonly range: number;

  constructor(
    readonly rules: Rules,
    private readonly options: ExactOptions,
  ) {
    const { id, hidden, key } = rules.definition;
    if (hidden) throw unsolvable(`${id} has hidden information, and best play would look at what a seat cannot see`);
    if (rules.seats > 2) throw unsolvable(`${id} has ${rules.seats} seats, and best play is defined for one or two`);
    this.tolerance = limitsOf(options).tolerance;
    this.range = rules.scoreRange[1] - rules.scoreRange[0];
    const choicesOf = (state: unknown): [unknown, number][][] =>
      someActions(rules, state).map((action) => [[action, 1]]);
    this.space = new Space(rules, choicesOf, key && ((state) => key(state, rules.config)), options);
  }

  warnings(): string[] {
    const { shuffled } = this.space.branches;
    if (shuffled === undefined) return [];
    return [
      `${this.rules.definition.id} shuffles (${shuffled}) and has no hidden, so best play sees the order of whatever ` +
        'the state keeps of it. If a player would not, draw each card with pick when it is needed.',
    ];
  }

  solveRoot(): Assessment {
    return this.refineAround(ROOT);
  }

  /** Explores further if that can still narrow the bounds of a state's actions. */
  focus(state: unknown): void {
    const { space } = this;
    if (this.stopped || space.isFull()) return;
    const node = space.add(state);
    if (!space.graph.isExplored(node)) space.explore(node);
    else if (this.gapAt(node) <= this.tolerance) return;
    this.refineAround(node);
  }

  /** Seat 0's score, from what each side is sure of. */
  boundsOf(first: number, second: number): Bounds {
    const [min, max] = this.rules.scoreRange;
    const [lower, upper] = [Math.min(max, min + first * this.range), Math.max(min, max - second * this.range)];
    return { lower: Math.min(lower, upper), upper: Math.max(lower, upper) };
  }

  private refineAround(goal: number): Assessment {
    const onProgress: ExactOptions['onProgress'] = (progress) =>
      !(this.stopped = this.options.onProgress?.(progress) === false);
    return refine(this.space, { ...this.options, onProgress }, (effort) => this.assess(goal, effort));
  }

  private assess(goal: number, effort: Effort): Assessment {
    const { graph, outcomes } = this.space;
    if (this.rules.seats === 2) this.checkConstantSum();
    const partition = new Partition(graph);
    const ends = Array.from(outcomes, ([node, { scores }]) => [node, shareOf(this.rules, scores[0]!)] as const);
    // Errors add up along a chain of cycles, so each is settled far more finely than the tolerance.
    const precision = effort === QUICK ? Math.min(1e-8, (this.tolerance / this.range) * 1e-4 || 0) : 0;
    const shares = findShares(graph, partition, ends, {
      oneSeat: this.rules.seats === 1,
      precision: Math.max(precision, 1e-16),
      effort,
    });
    this.shares = shares;
    const gap = this.gapAt(goal);
    return {
      score: this.boundsOf(shares.sure[0][ROOT]!, shares.sure[1][ROOT]!),
      gap,
      converged: gap <= this.tolerance,
      weights: () => traceDoubt(graph, partition, shares, goal),
    };
  }

  /** The widest bounds among a node's choices. */
  private gapAt(node: number): number {
    let widest = 0;
    const { graph } = this.space;
    const [first, second] = this.shares.sure;
    for (let choice = graph.firstChoice[node]!; choice < graph.endChoice[node]!; choice++) {
      const { lower, upper } = this.boundsOf(graph.expected(choice, first), graph.expected(choice, second));
      widest = Math.max(widest, upper - lower);
    }
    return widest;
  }

  private checkConstantSum(): void {
    const [first, ...others] = Array.from(this.space.outcomes.values(), ({ scores }) => scores as [number, number]);
    const odd = others.find(([a, b]) => Math.abs(a + b - first![0] - first![1]) > 1e-9 * this.range);
    if (odd)
      throw unsolvable(
        `the scores ${show(first)} and ${show(odd)} have different sums, and best play for two needs a constant one`,
      );
  }
}

function unsolvable(reason: string): RollstepError {
  return new RollstepError('unsolvable', `Cannot solve: ${reason}. Use simulate, with treeSearch for strong play.`);
}
