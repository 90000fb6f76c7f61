// A neural network with sparse inputs, one hidden layer of rectified linear units, and one output.
//
// Each feature has a row of weights, and the hidden layer is the sum of the rows of the features that are present. The
// positions that a bot compares differ in few features, so that sum is kept for one of them and only updated for the
// others, as in the NNUE evaluation of shogi and chess programs (Nasu, 2018).
import { Input } from './features.js';

/** The number of hidden units. It is part of the model format, and a multiple of eight. */
export const UNITS = 48;

/** A sparse input, of which the first `count` entries are used. */
export type Sparse = Pick<Input, 'count' | 'features' | 'amounts'>;

const ZEROS = new Float64Array(UNITS);

/** The size of each output weight before training. */
const INITIAL_OUTPUT = 0.183;

/** A change to a rating that is smaller than this is not worth the time that it takes. */
const NEGLIGIBLE = 1e-5;

/** Makes a network that has no features yet. */
export function blankNetwork(): Network {
  const output = ZEROS.map((_, unit) => (unit % 2 === 0 ? INITIAL_OUTPUT : -INITIAL_OUTPUT));
  return new Network(new Float64Array(0), output);
}

/** The network's weights, and the arithmetic on them. */
export class Network {
  /** For each feature, its row of `UNITS` weights. The array may be longer than the features need. */
  rows: Float64Array;
  /** The weight of each hidden unit in the output. */
  readonly output: Float64Array;

  /** The hidden layer of the base input before it is rectified, and the same for the input that is being rated. */
  private readonly base = new Float64Array(UNITS);
  private readonly hidden = new Float64Array(UNITS);
  private readonly gradient = new Float64Array(UNITS);
  private readonly baseGradient = new Float64Array(UNITS);
  /** For each feature, how much more of it the rated input has than the base. It is all zeros between calls. */
  private excess: Float64Array;
  private readonly difference = new Input();

  constructor(rows: Float64Array, output: Float64Array) {
    this.rows = rows;
    this.output = output;
    this.excess = new Float64Array(rows.length / UNITS);
  }

  /** Makes sure that there is a row for this many features. New rows are all zeros. */
  reserve(features: number): void {
    if (features <= this.excess.length) return;
    const rows = new Float64Array(Math.ceil(1.25 * features) * UNITS);
    rows.set(this.rows);
    this.rows = rows;
    this.excess = new Float64Array(rows.length / UNITS);
  }

  /** Sums the rows of an input, which `rateWith` and `rateNear` then start from. */
  setBase(input: Sparse): void {
    sumRows(this.base, ZEROS, this.rows, input);
  }

  /** Returns the output for an input. */
  rate(input: Sparse): number {
    sumRows(this.hidden, ZEROS, this.rows, input);
    return this.outputOfHidden();
  }

  /** Returns the output for the base input together with the features of `extra`. */
  rateWith(extra: Sparse): number {
    sumRows(this.hidden, this.base, this.rows, extra);
    return this.outputOfHidden();
  }

  /** Returns the output for `input`, at the cost of its differences from `base`, which was given to `setBase`. */
  rateNear(base: Sparse, input: Sparse): number {
    const { excess, difference } = this;
    for (let at = 0; at < input.count; at++) excess[input.features[at]!]! += input.amounts[at]!;
    for (let at = 0; at < base.count; at++) excess[base.features[at]!]! -= base.amounts[at]!;
    difference.count = 0;
    this.collectExcess(input);
    this.collectExcess(base);
    return this.rateWith(difference);
  }

  /** Takes one step of gradient descent on an example's squared error, clipped at 1. `rates` has each feature's rate. */
  learn(example: Sparse, target: number, rates: Float64Array, outputRate: number): void {
    const error = Math.max(-1, Math.min(1, target - this.rate(example)));
    this.backPropagate(error, squaredLength(example), outputRate);
    addToRows(this.rows, this.gradient, example, rates);
  }

  /**
   * Takes one step that moves the output for `base` together with each of `extras`, in proportion to its number in
   * `changes`. The rows of `base` are gone through once, however many extras there are.
   */
  reinforce(
    base: Sparse,
    extras: readonly Sparse[],
    changes: readonly number[],
    rates: Float64Array,
    outputRate: number,
  ): void {
    const { rows, gradient, baseGradient } = this;
    const inputSize = squaredLength(base) + squaredLength(extras[0]!);
    this.setBase(base);
    baseGradient.fill(0);
    for (const [index, extra] of extras.entries()) {
      if (Math.abs(changes[index]!) < NEGLIGIBLE) continue;
      sumRows(this.hidden, this.base, rows, extra);
      this.backPropagate(changes[index]!, inputSize, outputRate);
      addToRows(rows, gradient, extra, rates);
      for (let unit = 0; unit < UNITS; unit++) baseGradient[unit]! += gradient[unit]!;
    }
    addToRows(rows, baseGradient, base, rates);
  }

  /**
   * Moves the output weights towards a change in the output for `hidden`, and leaves the step for the rows in `gradient`.
   * Each step is divided by the size of its layer's input, so that the weights cannot diverge.
   */
  private backPropagate(change: number, inputSize: number, outputRate: number): void {
    const { hidden, output, gradient } = this;
    let hiddenSize = 1;
    for (let unit = 0; unit < UNITS; unit++) {
      const active = (hidden[unit] = (hidden[unit]! + Math.abs(hidden[unit]!)) / 2);
      hiddenSize += active * active;
    }
    const [inputStep, outputStep] = [change / inputSize, (outputRate * change) / hiddenSize];
    for (let unit = 0; unit < UNITS; unit++) {
      gradient[unit] = Number(hidden[unit]! > 0) * inputStep * output[unit]!;
      output[unit]! += outputStep * hidden[unit]!;
    }
  }

  private collectExcess({ count, features }: Sparse): void {
    const { excess, difference } = this;
    for (let at = 0; at < count; at++) {
      const feature = features[at]!;
      if (excess[feature] === 0) continue;
      difference.add(feature, excess[feature]!);
      excess[feature] = 0;
    }
  }

  private outputOfHidden(): number {
    const { hidden, output } = this;
    let sum = 0;
    // Adding the absolute value rectifies a unit without a branch, which the processor could not predict.
    for (let unit = 0; unit < UNITS; unit++) sum += (hidden[unit]! + Math.abs(hidden[unit]!)) * output[unit]!;
    return sum / 2;
  }
}

/** Returns the sum of the squares of an input's amounts. */
export function squaredLength({ count, amounts }: Sparse): number {
  let sum = 0;
  for (let at = 0; at < count; at++) sum += amounts[at]! * amounts[at]!;
  return sum;
}

// Most of the time of training is spent in the next two loops. Each takes eight units at a time, so that V8 keeps them in
// registers while it goes through the features. The mask on `first` lets V8 drop its checks for overflow.

/** Sets `sums` to `start` plus the rows of an input's features, each times its amount. */
function sumRows(
  sums: Float64Array,
  start: Float64Array,
  rows: Float64Array,
  { count, features, amounts }: Sparse,
): void {
  for (let unit = 0; unit < UNITS; unit += 8) {
    let sum0 = start[unit]!;
    let sum1 = start[unit + 1]!;
    let sum2 = start[unit + 2]!;
    let sum3 = start[unit + 3]!;
    let sum4 = start[unit + 4]!;
    let sum5 = start[unit + 5]!;
    let sum6 = start[unit + 6]!;
    let sum7 = start[unit + 7]!;
    for (let at = 0; at < count; at++) {
      const first = (Math.imul(features[at]!, UNITS) + unit) & 0x3fffffff;
      const amount = amounts[at]!;
      sum0 += amount * rows[first]!;
      sum1 += amount * rows[first + 1]!;
      sum2 += amount * rows[first + 2]!;
      sum3 += amount * rows[first + 3]!;
      sum4 += amount * rows[first + 4]!;
      sum5 += amount * rows[first + 5]!;
      sum6 += amount * rows[first + 6]!;
      sum7 += amount * rows[first + 7]!;
    }
    sums[unit] = sum0;
    sums[unit + 1] = sum1;
    sums[unit + 2] = sum2;
    sums[unit + 3] = sum3;
    sums[unit + 4] = sum4;
    sums[unit + 5] = sum5;
    sums[unit + 6] = sum6;
    sums[unit + 7] = sum7;
  }
}

/** Adds `change` to the row of each feature of an input, times the feature's amount and its learning rate. */
function addToRows(
  rows: Float64Array,
  change: Float64Array,
  { count, features, amounts }: Sparse,
  rates: Float64Array,
): void {
  for (let unit = 0; unit < UNITS; unit += 8) {
    const change0 = change[unit]!;
    const change1 = change[unit + 1]!;
    const change2 = change[unit + 2]!;
    const change3 = change[unit + 3]!;
    const change4 = change[unit + 4]!;
    const change5 = change[unit + 5]!;
    const change6 = change[unit + 6]!;
    const change7 = change[unit + 7]!;
    for (let at = 0; at < count; at++) {
      const first = (Math.imul(features[at]!, UNITS) + unit) & 0x3fffffff;
      const amount = amounts[at]! * rates[features[at]!]!;
      rows[first]! += amount * change0;
      rows[first + 1]! += amount * change1;
      rows[first + 2]! += amount * change2;
      rows[first + 3]! += amount * change3;
      rows[first + 4]! += amount * change4;
      rows[first + 5]! += amount * change5;
      rows[first + 6]! += amount * change6;
      rows[first + 7]! += amount * change7;
    }
  }
}
