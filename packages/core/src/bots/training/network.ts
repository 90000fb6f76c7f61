// A neural network with sparse inputs, one hidden layer of rectified linear units, and one output.
//
// Each feature has a row of weights, and the hidden layer is the sum of the rows of the features that are present. The
// positions that a bot compares differ in few features, so that sum is kept for one of them and only updated for the
// others, as in the NNUE evaluation of shogi and chess programs (Nasu, 2018).
import type { Input } from './features.js';

/** The number of hidden units. It is part of the model format, and a multiple of four. */
export const UNITS = 64;

/** The network's weights, and the arithmetic on them. */
export class Network {
  /** For each feature, its row of `UNITS` weights. The array may be longer than the features need. */
  rows: Float32Array;
  /** The weight of each hidden unit in the output. */
  readonly output: Float32Array;

  /** The hidden layer of the base input before it is rectified, and the same for the input that is being rated. */
  private readonly base = new Float32Array(UNITS);
  private readonly hidden = new Float32Array(UNITS);
  private readonly gradient = new Float32Array(UNITS);
  /** For each feature, how much more of it the rated input has than the base. It is all zeros between calls. */
  private excess: Float32Array;

  constructor(rows: Float32Array, output: Float32Array) {
    this.rows = rows;
    this.output = output;
    this.excess = new Float32Array(rows.length / UNITS);
  }

  /** Makes sure that there is a row for this many features. New rows are all zeros. */
  reserve(features: number): void {
    if (features <= this.excess.length) return;
    const rows = new Float32Array(2 * features * UNITS);
    rows.set(this.rows);
    this.rows = rows;
    this.excess = new Float32Array(2 * features);
  }

  /** Sums the rows of an input, which `rateWith` and `rateNear` then start from. */
  setBase({ count, features, amounts }: Input): void {
    this.base.fill(0);
    for (let at = 0; at < count; at++) addRow(this.base, this.rows, features[at]! * UNITS, amounts[at]!);
  }

  /** Returns the output for the base input together with the features of `extra`. */
  rateWith({ count, features, amounts }: Input): number {
    const { hidden, rows } = this;
    hidden.set(this.base);
    for (let at = 0; at < count; at++) addRow(hidden, rows, features[at]! * UNITS, amounts[at]!);
    return this.outputOfHidden();
  }

  /** Returns the output for `input`, at the cost of its differences from `base`, which was given to `setBase`. */
  rateNear(base: Input, input: Input): number {
    const { hidden, excess } = this;
    hidden.set(this.base);
    for (let at = 0; at < input.count; at++) excess[input.features[at]!]! += input.amounts[at]!;
    for (let at = 0; at < base.count; at++) excess[base.features[at]!]! -= base.amounts[at]!;
    this.addExcess(input);
    this.addExcess(base);
    return this.outputOfHidden();
  }

  /**
   * Takes one step of gradient descent on the squared error of one example, which is the stretch of `features` and
   * `amounts` from `start` to `end`. `rates` has the learning rate of each feature. Returns the error before the step.
   */
  learn(
    features: Int32Array,
    amounts: Float32Array,
    start: number,
    end: number,
    target: number,
    rates: Float32Array,
    outputRate: number,
  ): number {
    const { hidden, rows, output, gradient } = this;
    hidden.fill(0);
    let size = 0;
    for (let at = start; at < end; at++) {
      addRow(hidden, rows, features[at]! * UNITS, amounts[at]!);
      size += amounts[at]! * amounts[at]!;
    }
    const error = target - this.outputOfHidden();
    // The error is clipped, and the step is divided by the input's size, so that no game can make the weights diverge.
    const step = Math.max(-1, Math.min(1, error));
    let activity = 1;
    for (let unit = 0; unit < UNITS; unit++) if (hidden[unit]! > 0) activity += hidden[unit]! * hidden[unit]!;
    for (let unit = 0; unit < UNITS; unit++) {
      const isActive = hidden[unit]! > 0;
      gradient[unit] = isActive ? (step * output[unit]!) / size : 0;
      if (isActive) output[unit]! += (outputRate * step * hidden[unit]!) / activity;
    }
    for (let at = start; at < end; at++) {
      const row = features[at]! * UNITS;
      const amount = amounts[at]! * rates[features[at]!]!;
      for (let unit = 0; unit < UNITS; unit += 4) {
        rows[row + unit]! += amount * gradient[unit]!;
        rows[row + unit + 1]! += amount * gradient[unit + 1]!;
        rows[row + unit + 2]! += amount * gradient[unit + 2]!;
        rows[row + unit + 3]! += amount * gradient[unit + 3]!;
      }
    }
    return error;
  }

  private addExcess({ count, features }: Input): void {
    const { excess } = this;
    for (let at = 0; at < count; at++) {
      const feature = features[at]!;
      if (excess[feature] === 0) continue;
      addRow(this.hidden, this.rows, feature * UNITS, excess[feature]!);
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

function addRow(sums: Float32Array, rows: Float32Array, row: number, amount: number): void {
  for (let unit = 0; unit < UNITS; unit += 4) {
    sums[unit]! += amount * rows[row + unit]!;
    sums[unit + 1]! += amount * rows[row + unit + 1]!;
    sums[unit + 2]! += amount * rows[row + unit + 2]!;
    sums[unit + 3]! += amount * rows[row + unit + 3]!;
  }
}
