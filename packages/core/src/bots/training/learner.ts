// Fits a network to the examples that self-play makes, by stochastic gradient descent.
//
// Three standard techniques do the work. Recent examples are learnt from several times, in random order, which is
// experience replay (Lin, 1992). Each feature's learning rate falls with the number of times that it has been trained, so
// rare features keep learning quickly. The weights that a model stores are a running average of the trained ones, which
// removes most of their noise (Polyak and Juditsky, 1992). Nothing depends on how long training will last.
import type { Dice } from '../../random/dice.js';
import { type Input, MAX_FEATURES } from './features.js';
import { type Network, type Sparse, squaredLength, UNITS } from './network.js';

/** How fast a network learns. */
export interface Pace {
  /** A feature's learning rate starts at `rate`, and falls as the square root once it has been trained `patience` times. */
  readonly rate: number;
  readonly patience: number;
  /** How many recent examples are learnt from for each new one. */
  readonly replays: number;
}

const OUTPUT_RATE = 0.05;

/** A new feature's weights are drawn evenly within this distance of zero, divided by the length of its first input. */
const INITIAL_WEIGHT = 0.6;

/** How many recent examples are kept. The first replay is of one of the `NEWEST`, so that no lesson waits for long. */
const [MEMORY, NEWEST] = [20_000, 500];

/** The average is updated after this many new examples, and rests mostly on the last `1 / RECENCY` of training. */
const AVERAGE_EVERY = 500;
const RECENCY = 5;

/** An input, and the output that the network should give for it. */
export interface Example extends Sparse {
  target: number;
}

/** Copies an input, to be learnt from once its target is known. */
export function exampleOf({ count, features, amounts }: Input): Example {
  return { count, features: features.slice(0, count), amounts: amounts.slice(0, count), target: 0 };
}

/** Trains one network. */
export class Learner {
  private readonly memory: Example[] = [];
  private examples = 0;
  private readonly uses = new Float64Array(MAX_FEATURES);
  private readonly rates = new Float64Array(MAX_FEATURES);
  private readonly average: { rows: Float64Array; readonly output: Float64Array };

  /** `experience` is how many examples the network has already been trained on, which slows its learning at first. */
  constructor(
    private readonly network: Network,
    private readonly pace: Pace,
    private readonly dice: Dice,
    experience: number,
  ) {
    this.average = { rows: network.rows.slice(), output: network.output.slice() };
    for (let feature = 0; feature < network.rows.length / UNITS; feature++) {
      const isTrained = network.rows.subarray(feature * UNITS, (feature + 1) * UNITS).some((weight) => weight !== 0);
      if (isTrained) this.uses[feature] = Math.max(1, Math.min(experience, 10 * pace.patience));
    }
  }

  /**
   * Keeps a new example, and learns from a few recent ones. The new one waits for its turn, because learning a game's
   * examples in order makes the network overrate some moments of a turn, and a bot then hurries to reach them.
   */
  learn(example: Example): void {
    const { memory, network, rates, dice } = this;
    this.meet(example, example);
    memory[this.examples % MEMORY] = example;
    for (let count = 0; count < this.pace.replays; count++) {
      const age = dice.int(0, Math.min(this.examples, count === 0 ? NEWEST : MEMORY - 1));
      const recent = memory[(this.examples - age) % MEMORY]!;
      network.learn(recent, recent.target, rates, OUTPUT_RATE);
    }
    this.countExample();
  }

  /** Moves the rating of each action in a view up or down, in proportion to its number in `changes`. */
  reinforce(view: Sparse, actions: readonly Sparse[], changes: readonly number[]): void {
    this.meet(view, view);
    for (const action of actions) this.meet(action, view);
    this.network.reinforce(view, actions, changes, this.rates, OUTPUT_RATE);
    this.countExample();
  }

  /** Returns the averaged weights, without disturbing any further training. */
  weights(): Pick<Network, 'rows' | 'output'> {
    const weights = { rows: this.average.rows.slice(), output: this.average.output.slice() };
    this.blendInto(weights);
    return weights;
  }

  /** Counts a use of each feature of `input`, which is all or part of `whole`, and sets its learning rate. */
  private meet(input: Sparse, whole: Sparse): void {
    const { uses, rates } = this;
    const { rate, patience } = this.pace;
    for (const feature of input.features) {
      if (uses[feature] === 0) this.initialise(feature, whole);
      rates[feature] = rate / Math.sqrt(1 + ++uses[feature]! / patience);
    }
  }

  private countExample(): void {
    if (++this.examples % AVERAGE_EVERY === 0) this.blendInto(this.average);
  }

  /** Gives a feature small random weights, since hidden units that start alike would stay alike. */
  private initialise(feature: number, input: Sparse): void {
    const size = INITIAL_WEIGHT / Math.sqrt(squaredLength(input));
    for (let unit = 0; unit < UNITS; unit++)
      this.network.rows[feature * UNITS + unit] = (size * this.dice.int(-1000, 1000)) / 1000;
  }

  private blendInto(average: Learner['average']): void {
    const { rows, output } = this.network;
    const share = Math.min(1, RECENCY / (this.examples / AVERAGE_EVERY));
    if (average.rows.length < rows.length) {
      const longer = rows.slice();
      longer.set(average.rows);
      average.rows = longer;
    }
    for (const [mean, latest] of [
      [average.rows, rows],
      [average.output, output],
    ] as const)
      for (let at = 0; at < latest.length; at++) mean[at]! += share * (latest[at]! - mean[at]!);
  }
}
