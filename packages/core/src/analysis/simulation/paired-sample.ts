import type { Game, GameTypes } from '../../engine/game.js';
import { runnerOf } from '../../engine/runner.js';
import { arrangementsOf, type SeedResult } from './arrangements.js';
import { Moments, studentInterval } from './student.js';
import type { Interval } from './wilson.js';

/** How two policies did on the same seeds. */
export interface Comparison {
  /** Each policy's mean score, over all the seats that it held. */
  readonly scores: readonly [number, number];
  /** The first's mean score less the second's, with a paired 95% interval. */
  readonly difference: Interval & { readonly mean: number };
  /** How many seeds were played. */
  readonly games: number;
  /** How many games each seed played: 2 for one seat or two, and otherwise twice the seats. */
  readonly arrangements: number;
  /** How many of all those games were cut off. Each scores what is `earned`, or else as a loss for one seat and a draw for several. */
  readonly cutOff: number;
}

/** The sums behind a Comparison. `isSelf` says that the two policies are one, and so cannot differ on any seed. */
export class PairedSample<T extends GameTypes = GameTypes> {
  private readonly differences = new Moments();
  private readonly sums: [number, number] = [0, 0];
  private largest = 0;
  private cutOff = 0;

  constructor(
    private readonly game: Game<T>,
    private readonly isSelf: boolean,
  ) {}

  get games(): number {
    return this.differences.count;
  }

  add([first, second, cutOff]: SeedResult): void {
    this.sums[0] += first;
    this.sums[1] += second;
    this.differences.add(first - second);
    this.largest = Math.max(this.largest, Math.abs(first - second));
    this.cutOff += cutOff;
  }

  summary(): Comparison {
    const { games, sums, differences, cutOff } = this;
    const { seats, scoreRange } = runnerOf(this.game);
    const width = scoreRange[1] - scoreRange[0];
    const { lower, upper, confidence } = studentInterval(differences, [-width, width]);
    // Student's interval is too narrow where the policies seldom differ. By the rule of three, what was never seen may
    // yet happen on 3 seeds in `games`. It is taken to be as large as the largest difference, or else the whole range.
    const unseen = this.largest || (this.isSelf ? 0 : width);
    const [{ mean }, least] = [differences, (3 * unseen) / games];
    return {
      scores: [sums[0] / games, sums[1] / games],
      difference: {
        mean,
        lower: Math.max(-width, Math.min(lower, mean - least)),
        upper: Math.min(width, Math.max(upper, mean + least)),
        confidence,
      },
      games,
      arrangements: arrangementsOf(seats).length,
      cutOff,
    };
  }
}
