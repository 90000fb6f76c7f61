// The result of a simulation, and the running totals from which it is computed. Playing games and merging stored parts
// both add to the same totals.

import type { Added } from '../../api/added-members.js';
import { RollstepError } from '../../api/errors.js';
import type { Outcome } from '../../game/definition.js';
import type { GameTypes } from '../../game/game.js';
import type { Warned } from '../../runner/policies.js';
import type { Identity } from './identity.js';
import {
  type Interval,
  isZeroOrOne,
  Moments,
  type Spread,
  scoreInterval,
  studentInterval,
  wilson,
} from './intervals.js';

/** The statistics of one measure over all the games. */
interface Measured extends Added<MeasuredAdditions> {
  readonly mean: number;
  readonly min: number;
  readonly max: number;
}

interface MeasuredAdditions {
  /**
   * A 95% interval for the mean: Wilson's if the values are 0s and 1s, and otherwise Student's. Student's interval is
   * `null` if a merged part has no `squares`.
   */
  readonly interval: Interval | null;
  /** The sum of the squared distances from the mean, which merging needs. */
  readonly squares: number | null;
}

/** The result of a simulation run. It can be stored as JSON, which writes an interval's infinite end as `null`. */
export interface Simulation<T extends GameTypes = GameTypes> extends Group<T>, Warned, Added<SimulationAdditions<T>> {
  readonly meanSteps: number;
  /** How many games took each number of steps. */
  readonly lengths: Readonly<Record<number, number>>;
  readonly measures: Readonly<Record<string, Measured>>;
  /** A fingerprint of the game, config, policy, Rng and limits. Only parts of one run can be merged. */
  readonly run: string;
  /**
   * The fields behind the `run` fingerprint, used to explain how two runs differ. Results saved by version 0.1.0 have
   * none.
   */
  readonly identity?: Identity;
  /** The numbers of the games played, as `[first, end)` ranges in order. */
  readonly ranges: readonly (readonly [first: number, end: number])[];
}

interface SimulationAdditions<T extends GameTypes> {
  /** The results of each group of games, by the name that `groupBy` returned. It is empty without that option. */
  readonly groups: Readonly<Record<string, Group<T>>>;
}

const MAX_GROUPS = 10_000;

/** The running totals from which a `Simulation` is computed. Their size does not grow with the number of games. */
export class Totals {
  readonly all: Tally = new Tally();
  /** A sparse array that counts the games of each length, indexed by the number of steps. */
  private readonly lengths: number[] = [];
  private readonly groups = new Map<string, Tally>();
  private readonly measures = new Map<string, { sample: Sample; min: number; max: number; knowsSpread: boolean }>();

  addLength(steps: number, count: number): void {
    this.lengths[steps] = (this.lengths[steps] ?? 0) + count;
  }

  /** Adds `count` values of a measure. `squares` is `null` if their spread is unknown. */
  addMeasure(name: string, count: number, mean: number, min: number, max: number, squares: number | null): void {
    let measure = this.measures.get(name);
    if (!measure) this.measures.set(name, (measure = { sample: new Sample(), min, max, knowsSpread: true }));
    measure.sample.add(mean, count, squares ?? 0);
    measure.min = Math.min(measure.min, min);
    measure.max = Math.max(measure.max, max);
    if (squares === null) measure.knowsSpread = false;
  }

  tallyOf(group: string): Tally {
    let tally = this.groups.get(group);
    if (tally) return tally;
    if (this.groups.size === MAX_GROUPS) {
      const problem = 'The games fall into more than 10,000 groups. Group them by something with fewer values.';
      throw new RollstepError('invalid-argument', problem);
    }
    this.groups.set(group, (tally = new Tally()));
    return tally;
  }

  summary(source: Pick<Simulation, 'run' | 'identity' | 'ranges' | 'warnings'>): Simulation {
    const [lowest, highest] = source.identity?.scoreRange ?? [];
    const scoreRange = [lowest ?? -Infinity, highest ?? Infinity] as const;
    const lengths = Object.entries(this.lengths);
    const measures = Array.from(this.measures, ([name, { sample, min, max, knowsSpread }]): [string, Measured] => {
      const moments = sample.moments();
      const interval = measureInterval(moments, [min, max], knowsSpread);
      return [name, { mean: moments.mean, min, max, interval, squares: knowsSpread ? moments.squares : null }];
    });
    return {
      ...this.all.group(scoreRange),
      meanSteps: lengths.reduce((sum, [steps, count]) => sum + Number(steps) * count, 0) / this.all.games,
      lengths: Object.fromEntries(lengths),
      measures: Object.fromEntries(measures),
      groups: Object.fromEntries(byName(this.groups).map(([name, tally]) => [name, tally.group(scoreRange)])),
      ...source,
    };
  }
}

/**
 * Returns a 95% interval for a measure's mean. If the spread is unknown but the extremes are 0 or 1, Wilson's interval
 * still applies: it needs no spread, and values between 0 and 1 only make it wider than necessary.
 */
function measureInterval(moments: Spread, extremes: readonly number[], knowsSpread: boolean): Interval | null {
  const { count, mean } = moments;
  const spansZeroToOne = extremes.every((value) => value === 0 || value === 1);
  if (!knowsSpread) return spansZeroToOne ? wilson(mean * count, count) : null;
  if (spansZeroToOne && isZeroOrOne(moments)) return wilson(Math.round(mean * count), count);
  return studentInterval(moments, [-Infinity, Infinity]);
}

/** How a set of games ended. The set is either a whole run or one `groupBy` group. */
export interface Group<T extends GameTypes = GameTypes> extends Added<GroupAdditions> {
  readonly games: number;
  /** The count and rate of each result that occurred. A rate is a share of `games`, which includes cut-off games. */
  readonly results: Readonly<
    Record<T['result'], { readonly count: number; readonly rate: number; readonly interval: Interval }>
  >;
  /** How many games were still going at `maxSteps`. */
  readonly cutOff: number;
  /** Each seat's mean score in the games that ended, or `null` if none did. */
  readonly meanScores: readonly number[] | null;
}

interface GroupAdditions {
  /** A 95% interval for each mean score. `null` if no game ended, or if a merged part has no `scoreSquares`. */
  readonly scoreIntervals: readonly Interval[] | null;
  /** Each seat's sum of squared distances from its mean score, which merging needs. */
  readonly scoreSquares: readonly number[] | null;
}

/** `Moments` that also keep a plain sum, so that the mean of whole numbers is rounded only once. */
class Sample extends Moments {
  sum = 0;

  override add(mean: number, count: number, squares = 0): void {
    this.sum += mean * count;
    super.add(mean, count);
    this.squares += squares;
  }

  moments(): Spread {
    const { count, sum, squares } = this;
    return { count, mean: sum / count, squares: squares >= 0 ? squares : Infinity };
  }
}

/**
 * The running totals from which a `Group` is computed. Adding a game does the same arithmetic as adding a group that
 * holds only that game.
 */
class Tally {
  games = 0;
  private readonly results = new Map<string, { count: number }>();
  private readonly scores: Sample[] = [];
  private knowsSpread = true;

  private addResult(result: string, count: number): void {
    const known = this.results.get(result);
    if (known) known.count += count;
    else this.results.set(result, { count });
  }

  /** Adds a game. One that was cut off has no outcome. */
  addGame(outcome: Outcome | null): void {
    this.games++;
    if (!outcome) return;
    const { result, scores } = outcome;
    this.addResult(result, 1);
    for (let seat = 0; seat < scores.length; seat++) (this.scores[seat] ??= new Sample()).add(scores[seat]!, 1);
  }

  addGroup({ games, results, cutOff, meanScores, scoreSquares }: Group): void {
    this.games += games;
    for (const [result, { count }] of Object.entries(results)) this.addResult(result, count);
    if (meanScores && !scoreSquares) this.knowsSpread = false;
    // JSON writes a sum that overflowed as null.
    meanScores?.forEach((mean, seat) =>
      (this.scores[seat] ??= new Sample()).add(mean, games - cutOff, scoreSquares?.[seat] ?? Infinity),
    );
  }

  group(scoreRange: readonly [number, number]): Group {
    const { games } = this;
    const results = byName(this.results);
    const ended = results.reduce((sum, [, { count }]) => sum + count, 0);
    const scores = ended === 0 ? null : this.scores.map((sample) => sample.moments());
    const spreads = this.knowsSpread ? scores : null;
    return {
      games,
      results: Object.fromEntries(
        results.map(([result, { count }]) => [result, { count, rate: count / games, interval: wilson(count, games) }]),
      ),
      cutOff: games - ended,
      meanScores: scores?.map(({ mean }) => mean) ?? null,
      scoreIntervals: spreads?.map((moments) => scoreInterval(moments, scoreRange)) ?? null,
      scoreSquares: spreads?.map(({ squares }) => squares) ?? null,
    };
  }
}

/** Returns a map's entries sorted by key, so that the output does not depend on the order of insertion. */
function byName<Value>(map: ReadonlyMap<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}
