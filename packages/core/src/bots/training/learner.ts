// Fits a network to the examples that self-play makes, by stochastic gradient descent.
//
// Three standard techniques do the work. Recent examples are learnt from again in random order, which is experience
// replay (Lin, 1992). Each feature's learning rate falls with the number of times that it has been trained, so rare
// features keep learning quickly. The weights that a model stores are a running average of the trained ones, which
// removes most of their noise (Polyak and Juditsky, 1992). Nothing depends on how long training will last.
import type { Dice } from '../../random/dice.js';
import { MAX_FEATURES } from './features.js';
import { type Network, type Sparse, UNITS } from './network.js';

/** A feature's learning rate starts at `RATE`, and falls as the square root once it has been trained `PATIENCE` times. */
const RATE = 1;
const PATIENCE = 8000;
const OUTPUT_RATE = 0.05;

/** A new feature's weights are drawn evenly within this distance of zero, divided by the length of its first input. */
const INITIAL_WEIGHT = 0.6;

/** How many recent examples are kept, and how many of them are learnt from again for each new one. */
const MEMORY = 20_000;
const REPLAYS = 3;

/** The average is updated after this many new examples, and rests mostly on the last `1 / RECENCY` of training. */
const AVERAGE_EVERY = 500;
const RECENCY = 5;

/** An input, and the output that the network should give for it. */
export interface Example extends Sparse {
  target: number;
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
    private readonly dice: Dice,
    experience: number,
  ) {
    this.average = { rows: network.rows.slice(), output: network.output.slice() };
    for (let feature = 0; feature < network.rows.length / UNITS; feature++) {
      const isTrained = network.rows.subarray(feature * UNITS, (feature + 1) * UNITS).some((weight) => weight !== 0);
      if (isTrained) this.uses[feature] = Math.min(experience, 10 * PATIENCE);
    }
  }

  /** Learns from a new example, and again from a few recent ones. */
  learn(example: Example): void {
    const { memory, uses, rates } = this;
    for (const feature of example.features) {
      if (uses[feature] === 0) this.initialise(feature, example);
      rates[feature] = RATE / Math.sqrt(1 + ++uses[feature]! / PATIENCE);
    }
    memory[this.examples++ % MEMORY] = example;
    this.descend(example);
    for (let count = 0; count < REPLAYS; count++) this.descend(memory[this.dice.int(0, memory.length - 1)]!);
    if (this.examples % AVERAGE_EVERY === 0) this.blendInto(this.average);
  }

  /** Returns the averaged weights, without disturbing any further training. */
  weights(): Pick<Network, 'rows' | 'output'> {
    const weights = { rows: this.average.rows.slice(), output: this.average.output.slice() };
    this.blendInto(weights);
    return weights;
  }

  private descend(example: Example): void {
    this.network.learn(example, example.target, this.rates, OUTPUT_RATE);
  }

  /** Gives a feature small random weights, since hidden units that start alike would stay alike. */
  private initialise(feature: number, { amounts }: Example): void {
    const size = INITIAL_WEIGHT / Math.sqrt(amounts.reduce((sum, amount) => sum + amount * amount, 0));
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
