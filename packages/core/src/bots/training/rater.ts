// Rates a seat's actions with a network, as estimates of the seat's final score. A trained bot plays the best rated.
//
// There are two ways to rate an action. Where nothing is hidden and the action has few outcomes, the rater plays each
// outcome and rates the state that it leads to, which is known as an afterstate (Sutton and Barto, 2018). Otherwise the
// network is given the view and the action together, as in Q-learning (Watkins, 1989).
import { RollstepError } from '../../api/errors.js';
import { isRecord } from '../../json/tree.js';
import { type Branches, createBranches } from '../../random/branches.js';
import { type Runner, successor } from '../../runner/runner.js';
import { type Features, Input } from './features.js';
import type { Network } from './network.js';

/** An action with more outcomes than this is not looked ahead. */
const MAX_OUTCOMES = 16;

/** All that a bot has learnt. */
export interface Brain {
  readonly features: Features;
  readonly network: Network;
  /** The score that an output of 1 stands for, and the score that an output of 0 stands for in a game with no `earned`. */
  readonly scale: number;
  readonly offset: number;
  /** The kinds of action that had too many outcomes to look ahead in random play. */
  readonly wideKinds: ReadonlySet<string>;
  /** Whether one seat's gain is the other's loss, and nothing is hidden. */
  readonly isZeroSum: boolean;
}

/** Names an action's kind, which is its `type` if it has one. */
export function kindOf(action: unknown): string {
  const kind = isRecord(action) ? action.type : action;
  return typeof kind === 'string' ? kind : '';
}

/** Returns what a bot reads of a view. Of a script's progress it reads only the open questions. */
export function readable({ script }: Runner, view: unknown): unknown {
  return script ? { ...(view as object), script: (view as { script: { asking: unknown } }).script.asking } : view;
}

/** Whether a game that the survey found to be zero-sum is so under this runner's config, which may have other seats. */
export const isZeroSumUnder = ({ seats }: Runner, { isZeroSum }: Pick<Brain, 'isZeroSum'>): boolean =>
  isZeroSum && seats === 2;

/** Returns the part of a seat's score that a network need not predict: what it has `earned`, or else the `offset`. */
export function settledScore(
  { earned }: Runner,
  { offset }: Pick<Brain, 'offset'>,
  state: unknown,
  seat: number,
): number {
  return earned ? earned(state)[seat]! : offset;
}

/** Plays every outcome of an action, and returns false as soon as it is clear that there are too many. */
export function forEachOutcome(branches: Branches, play: () => void): boolean {
  try {
    branches.forEach(play);
    return true;
  } catch (thrown) {
    if (thrown instanceof RollstepError && thrown.code === 'too-many-branches') return false;
    throw thrown;
  }
}

/** Makes the dice that `forEachOutcome` needs. */
export const createOutcomes = (): Branches => createBranches(MAX_OUTCOMES + 1);

/** Rates actions under one config of a game. */
export class Rater {
  /** The rating of each action of the latest decision, and whether that action was looked ahead. */
  readonly ratings: number[] = [];
  readonly lookedAhead: boolean[] = [];
  /** The features of the latest decision's view. */
  readonly view = new Input();
  readonly isZeroSum: boolean;

  /** What the two scores of a zero-sum game add up to. */
  private readonly total: number;
  private readonly other = new Input();
  private readonly outcomes = createOutcomes();

  constructor(
    readonly runner: Runner,
    private readonly brain: Brain,
  ) {
    const [min, max] = runner.scoreRange;
    this.total = Number.isFinite(min + max) ? min + max : 0;
    this.isZeroSum = isZeroSumUnder(runner, brain);
  }

  /** Converts a score of the seat `from` to the same outcome's score for `to`. Two seats differ only in a zero-sum game. */
  convert(score: number, from: number, to: number): number {
    return from === to ? score : this.total - score;
  }

  /**
   * Returns the seat for which the network rates a state after `seat` has acted. In a zero-sum game that is whoever is to
   * act, which halves what there is to learn.
   */
  viewerOf(state: unknown, seat: number): number {
    return this.isZeroSum ? this.runner.actor(state) : seat;
  }

  /** Whether an action is expected to be looked ahead. */
  looksAhead(action: unknown): boolean {
    return !this.runner.hidden && !this.brain.wideKinds.has(kindOf(action));
  }

  /** Returns the `settledScore` of a JSON state. */
  settled(state: unknown, seat: number): number {
    return settledScore(this.runner, this.brain, state, seat);
  }

  /**
   * Rates every action, and returns the index of the best. With secrets `earned` cannot be read from a view, so the
   * ratings then leave out what `settled` gives, which is the same for all of them.
   */
  rate(view: unknown, actions: readonly unknown[], seat: number): number {
    const { runner, ratings, lookedAhead, other } = this;
    const { features, network, scale } = this.brain;
    features.readView(this.view, readable(runner, view), seat, runner.seats);
    network.reserve(features.size);
    network.setBase(this.view);
    const settled = runner.hidden ? 0 : this.settled(view, seat);
    let best = 0;
    for (let index = 0; index < actions.length; index++) {
      const action = actions[index];
      let rating = this.looksAhead(action) ? this.lookAhead(view, action, seat) : undefined;
      lookedAhead[index] = rating !== undefined;
      if (rating === undefined) {
        other.count = 0;
        features.readAction(other, action);
        network.reserve(features.size);
        rating = settled + scale * network.rateWith(other);
      }
      ratings[index] = rating;
      if (rating > ratings[best]!) best = index;
    }
    return best;
  }

  /** Returns the mean rating of the states that an action leads to, or `undefined` if they are too many. */
  private lookAhead(state: unknown, action: unknown, seat: number): number | undefined {
    const { runner, outcomes } = this;
    let mean = 0;
    const isNarrow = forEachOutcome(outcomes, () => {
      const next = successor(runner, state, action, outcomes.dice, seat);
      mean += outcomes.probability() * (runner.outcome(next)?.scores[seat] ?? this.rateState(next, this.other, seat));
    });
    return isNarrow ? mean : undefined;
  }

  /** Rates a state that follows the latest decision, and leaves its features in `input`. */
  rateState(state: unknown, input: Input, seat: number): number {
    const { features, network, scale } = this.brain;
    const viewer = this.viewerOf(state, seat);
    features.readView(input, readable(this.runner, state), viewer, this.runner.seats);
    network.reserve(features.size);
    return this.convert(this.settled(state, viewer) + scale * network.rateNear(this.view, input), viewer, seat);
  }
}
