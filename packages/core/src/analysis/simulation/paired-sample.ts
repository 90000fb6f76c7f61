import type { Game, GameTypes } from '../../engine/game.js';
import type { Warned } from '../../engine/policy-warnings.js';
import { runnerOf } from '../../engine/runner.js';
import { arrangementsOf, type SeedResult } from './arrangements.js';
import { Moments, studentInterval } from './student.js';
import type { Interval } from './wilson.js';

/** How two policies did on the same seeds. */
export interface Comparison extends Warned {
  /** Each policy's mean score, over all the seats that it held. */
  readonly scores: readonly [number, number];
  /** The first's mean score less the second's, with a paired 95% interval that allows cut-off games any end. */
  readonly difference: Interval & { readonly mean: number };
  /** How many seeds were played. */
  readonly games: number;
  /** How many games each seed played: 2 for one seat or two, and otherwise twice the seats. */
  readonly arrangements: number;
  /** How many of all those games were cut off. In the means, each scores what is `earned`, or else as a loss for one seat and a draw for several. */
  readonly cutOff: number;
}

/** The sums behind a Comparison. `isSelf` says that the two policies are one, and so cannot differ on any seed. */
export class PairedSample<T extends GameTypes = GameTypes> {
  private readonly differences = new Moments();
  private readonly sums: [number, number] = [0, 0];
  /** The differences if every cut-off game ended as badly as it could for the first policy, and as well. */
  private readonly worst = new Differences();
  private readonly best = new Differences();
  private cutOff = 0;

  constructor(
    private readonly game: Game<T>,
    private readonly isSelf: boolean,
  ) {}

  get games(): number {
    return this.differences.count;
  }

  add([first, second, cutOff, fall, rise]: SeedResult): void {
    this.sums[0] += first;
    this.sums[1] += second;
    this.differences.add(first - second);
    this.worst.add(this.isSelf ? first - second : first - second - fall);
    this.best.add(this.isSelf ? first - second : first - second + rise);
    this.cutOff += cutOff;
  }

  summary(): Comparison {
    const { games, sums, differences, cutOff } = this;
    const { seats, scoreRange } = runnerOf(this.game);
    const width = scoreRange[1] - scoreRange[0];
    const { lower, confidence } = this.worst.interval(width, this.isSelf);
    return {
      scores: [sums[0] / games, sums[1] / games],
      difference: {
        mean: differences.mean,
        lower,
        upper: this.best.interval(width, this.isSelf).upper,
        confidence,
      },
      games,
      arrangements: arrangementsOf(seats).length,
      cutOff,
    };
  }
}

/** A sample of differences between two scores, which may be infinite. */
class Differences {
  private readonly moments = new Moments();
  private largest = 0;

  add(difference: number): void {
    this.moments.add(difference);
    this.largest = Math.max(this.largest, Math.abs(difference));
  }

  /** A 95% interval for their mean, given the width of the range of scores. */
  interval(width: number, isSelf: boolean): Interval {
    if (!Number.isFinite(this.largest)) return { lower: -width, upper: width, confidence: 0.95 };
    const { mean, count } = this.moments;
    const { lower, upper, confidence } = studentInterval(this.moments, [-width, width]);
    // Student's interval is too narrow where the policies seldom differ. By the rule of three, what was never seen may
    // yet happen on 3 seeds in `count`. It is taken to be as large as the largest difference, or else the whole range.
    const least = (3 * (this.largest || (isSelf ? 0 : width))) / count;
    return {
      lower: Math.max(-width, Math.min(lower, mean - least)),
      upper: Math.min(width, Math.max(upper, mean + least)),
      confidence,
    };
  }
}
