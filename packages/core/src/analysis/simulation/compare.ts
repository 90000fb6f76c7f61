// Compares two policies by a paired test with common random numbers: both play the same seeds from the same seats. The
// confidence interval is Student's, widened by the rule of three (Hanley and Lippman-Hand, 1983). It assumes that the
// seeds are independent samples.

import { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes, Policy } from '../../game/game.js';
import type { Rng } from '../../random/rng.js';
import { earnedScores } from '../../runner/playout.js';
import { type Warned, warningsFrom } from '../../runner/policies.js';
import { type Runner, runnerOf } from '../../runner/runner.js';
import { aCount, aFunction, anRng, checkOptions, optional, orNone } from '../../validation/options.js';
import { type Interval, Moments, studentInterval } from './intervals.js';
import { createRun, type RunOptions } from './run.js';

/** Which two policies `compare` plays, and on which seeds. */
export interface CompareOptions<T extends GameTypes = GameTypes> {
  /** The two policies to compare. */
  readonly policies: readonly Policy<T>[];
  /** The number of seeds to play. Each seed plays every seating of the two policies once, and counts as one sample. */
  readonly games: number;
  /** Seed number `i` has the dice of game number `i` of `simulate`. */
  readonly rng: Rng;
  /** A game is cut off after this many steps. Default 10,000. */
  readonly maxSteps?: number | undefined;
  /** Called after each seed. Return `false` to stop and keep the seeds so far. */
  readonly onProgress?: ((progress: { readonly games: number }) => unknown) | undefined;
}

/**
 * Finds which of two policies scores more. Both get the same dice and the same seats, so that neither luck nor seating
 * decides the answer.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { compare } from 'rollstep/analysis';
 * import { dragon, policies } from 'rollstep/dragon';
 *
 * const options = { policies: [policies.careful, policies.attack], games: 200, rng: createRng(1) };
 * console.log(compare(dragon, options).difference.lower > 0); // true
 * ```
 */
export function compare<T extends GameTypes>(game: Game<T>, options: NoInfer<CompareOptions<T>>): Comparison {
  checkOptions('compare', options, {
    policies: [
      'a list of two policies',
      (value) => Array.isArray(value) && value.length === 2 && aFunction[1](value[0]) && aFunction[1](value[1]),
    ],
    games: aCount(1),
    rng: anRng,
    maxSteps: optional(aCount(1)),
    onProgress: orNone(aFunction),
  });
  const { policies, games, onProgress } = options;
  const playSeed = createSeedPlayer<T>(game, options);
  const sample = new PairedSample(game, policies[0] === policies[1]);
  for (let index = 0; index < games; index++) {
    sample.add(playSeed(index));
    if (onProgress?.({ games: index + 1 }) === false) break;
  }
  return { ...sample.summary(), ...warningsFrom(policies) };
}

/**
 * The result of one seed. `first` and `second` are each policy's mean score over all the seats that it held. `cutOff`
 * counts the games stopped at `maxSteps`. `fall` and `rise` say how far the first policy's lead could move if those
 * games were played to their ends.
 */
export type SeedResult = readonly [first: number, second: number, cutOff: number, fall: number, rise: number];

/**
 * Lists the seatings of two policies, each as the policy (0 or 1) in every seat. Each policy takes each seat in turn,
 * while the other policy fills the remaining seats.
 */
function arrangementsOf(seats: number): number[][] {
  const numbers = Array.from({ length: seats }, (_, seat) => seat);
  const alone = (policy: number): number[][] =>
    numbers.map((own) => numbers.map((seat) => (seat === own ? policy : 1 - policy)));
  // With two seats, `alone(1)` would repeat the seatings of `alone(0)`.
  return seats === 2 ? alone(0) : [...alone(0), ...alone(1)];
}

/** Makes the function that plays seed number `index` in every arrangement of two policies. */
export function createSeedPlayer<T extends GameTypes>(
  game: Game<T>,
  { policies, rng, maxSteps }: Pick<RunOptions<T>, 'rng' | 'maxSteps'> & { readonly policies: readonly Policy<T>[] },
): (index: number) => SeedResult {
  const runner = runnerOf(game);
  const arrangements = arrangementsOf(runner.seats).map((holders) => ({
    holders,
    playGame: createRun<T>(runner, { policy: holders.map((holder) => policies[holder]!), rng, maxSteps }),
  }));
  const seatsHeld = (arrangements.length * runner.seats) / 2;
  const [min, max] = runner.scoreRange;

  return (index) => {
    // Scores are summed seat by seat, so that two policies that play alike get identical floating-point totals.
    const sums = policies.map(() => Array<number>(runner.seats).fill(0));
    let [cutOff, fall, rise] = [0, 0, 0];
    for (const { holders, playGame } of arrangements) {
      const { outcome, state } = playGame(index);
      if (!outcome) cutOff++;
      const scores = outcome?.scores ?? earnedScores(runner, state);
      for (const [seat, holder] of holders.entries()) {
        const score = scores?.[seat] ?? defaultCutOffScore(runner, index);
        sums[holder]![seat]! += score;
        if (outcome) continue;
        fall += holder === 0 ? score - min : max - score;
        rise += holder === 0 ? max - score : score - min;
      }
    }
    const [first, second] = sums.map((bySeat) => bySeat.reduce((sum, score) => sum + score) / seatsHeld);
    return [first!, second!, cutOff, fall / seatsHeld, rise / seatsHeld];
  };
}

/** Scores a cut-off game whose rules define no `earned`: as a loss in a one-seat game, and otherwise as a draw. */
function defaultCutOffScore({ seats, scoreRange: [min, max] }: Runner, index: number): number {
  if (seats > 1) return Number.isFinite(min + max) ? min / 2 + max / 2 : Math.max(min, Math.min(max, 0));
  if (min > -Infinity) return min;
  throw new RollstepError(
    'invalid-argument',
    `Game ${index} was cut off, and there is no lowest score to give it. Raise maxSteps, or give the game earned or a scoreRange with a lowest score.`,
  );
}

/** How two policies did on the same seeds. */
export interface Comparison extends Warned {
  /** Each policy's mean score, over all the seats that it held. */
  readonly scores: readonly [number, number];
  /**
   * The first policy's mean score minus the second's. Its paired 95% interval allows for any ending of the cut-off
   * games.
   */
  readonly difference: Interval & { readonly mean: number };
  /** How many seeds were played. */
  readonly games: number;
  /** How many games each seed played: 2 for one seat or two, and otherwise twice the seats. */
  readonly arrangements: number;
  /**
   * How many games, over all seeds and arrangements, were cut off at `maxSteps`. In the means, such a game scores what
   * the rules' `earned` gives, or else counts as a loss in a one-seat game and as a draw in any other.
   */
  readonly cutOff: number;
}

/**
 * Accumulates the results of seeds into a `Comparison`. `isSelf` says that a policy is being compared with itself, so
 * that the two scores cannot differ on any seed.
 */
export class PairedSample<T extends GameTypes = GameTypes> {
  private readonly differences = new Moments();
  private readonly sums: [number, number] = [0, 0];
  /** The score differences if every cut-off game ended as badly as possible for the first policy. */
  private readonly worst = new Differences();
  /** The score differences if every cut-off game ended as well as possible for the first policy. */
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
    const { upper } = this.best.interval(width, this.isSelf);
    return {
      scores: [sums[0] / games, sums[1] / games],
      difference: { mean: differences.mean, lower, upper, confidence },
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

  /** Returns a 95% interval for the mean difference. `width` is the width of the game's score range. */
  interval(width: number, isSelf: boolean): Interval {
    if (!Number.isFinite(this.largest)) return { lower: -width, upper: width, confidence: 0.95 };
    const { mean, count } = this.moments;
    const { lower, upper, confidence } = studentInterval(this.moments, [-width, width]);
    // Student's interval is too narrow when the policies seldom differ. By the rule of three, an event that was never
    // seen may still happen on 3 seeds in `count`. Such an event is assumed to be as large as the largest difference
    // seen, or as the whole score range if no difference was seen.
    const minMargin = (3 * (this.largest || (isSelf ? 0 : width))) / count;
    return {
      lower: Math.max(-width, Math.min(lower, mean - minMargin)),
      upper: Math.min(width, Math.max(upper, mean + minMargin)),
      confidence,
    };
  }
}
