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
  readonly policies: readonly Policy<T>[];
  /** How many seeds. Each plays every arrangement of the two policies once, and is one sample. */
  readonly games: number;
  /** Seed number `i` has the dice of game number `i` of `simulate`. */
  readonly rng: Rng;
  /** A game is cut off after this many steps. Default 10,000. */
  readonly maxSteps?: number | undefined;
  /** Called after each seed. Return `false` to stop and keep the seeds so far. */
  readonly onProgress?: ((progress: { readonly games: number }) => unknown) | undefined;
}

/** Which of two policies scores more. Both get the same dice and the same seats, so that neither decides the answer. */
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
 * What one seed came to: each policy's mean score over all the seats that it held, how many games were cut off, and how
 * far the first's lead could fall or rise if those games were played to their ends.
 */
export type SeedResult = readonly [first: number, second: number, cutOff: number, fall: number, rise: number];

/** Which policy, 0 or 1, holds each seat: one alone in each seat in turn, and the other in the rest. */
export function arrangementsOf(seats: number): number[][] {
  const numbers = Array.from({ length: seats }, (_, seat) => seat);
  const alone = (policy: number): number[][] =>
    numbers.map((own) => numbers.map((seat) => (seat === own ? policy : 1 - policy)));
  // With two seats, both are alone at once.
  return seats === 2 ? alone(0) : [...alone(0), ...alone(1)];
}

/** Makes the function that plays seed number `index` in every arrangement of two policies. */
export function createSeedPlayer<T extends GameTypes>(
  game: Game<T>,
  { policies, rng, maxSteps }: Pick<RunOptions<T>, 'rng' | 'maxSteps'> & { readonly policies: readonly Policy<T>[] },
): (index: number) => SeedResult {
  const runner = runnerOf(game);
  const tables = arrangementsOf(runner.seats).map((holders) => ({
    holders,
    playGame: createRun<T>(runner, { policy: holders.map((holder) => policies[holder]!), rng, maxSteps }),
  }));
  const seatsHeld = (tables.length * runner.seats) / 2;
  const [min, max] = runner.scoreRange;

  return (index) => {
    // Summed seat by seat, so that two policies that play alike agree to the last digit.
    const sums = policies.map(() => Array<number>(runner.seats).fill(0));
    let [cutOff, fall, rise] = [0, 0, 0];
    for (const { holders, playGame } of tables) {
      const { outcome, state } = playGame(index);
      if (!outcome) cutOff++;
      const scores = outcome?.scores ?? earnedScores(runner, state);
      for (const [seat, holder] of holders.entries()) {
        const score = scores?.[seat] ?? unearned(runner, index);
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

/** The score of a game that is cut off and has no `earned`: a loss for one seat, and a draw for several. */
function unearned({ seats, scoreRange: [min, max] }: Runner, index: number): number {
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
