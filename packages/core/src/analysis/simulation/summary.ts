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

/** What one measure came to, over all the games. */
interface Measured extends Added<MeasuredAdditions> {
  readonly mean: number;
  readonly min: number;
  readonly max: number;
}

interface MeasuredAdditions {
  /** A 95% interval for the mean: Wilson's for 0s and 1s, or else Student's, which is `null` if a merged part has no `squares`. */
  readonly interval: Interval | null;
  /** For merging: the sum of squared distances from the mean. */
  readonly squares: number | null;
}

/** What a run of games came to. It can be stored as JSON, which writes an interval's infinite end as `null`. */
export interface Simulation<T extends GameTypes = GameTypes> extends Group<T>, Warned, Added<SimulationAdditions<T>> {
  readonly meanSteps: number;
  /** How many games took each number of steps. */
  readonly lengths: Readonly<Record<number, number>>;
  readonly measures: Readonly<Record<string, Measured>>;
  /** A fingerprint of the game, config, policy, Rng and limits. Only parts of one run can be merged. */
  readonly run: string;
  /** The same piece by piece, to say how two runs differ. Results saved by 0.1.0 have none. */
  readonly identity?: Identity;
  /** The numbers of the games played, as `[first, end)` ranges in order. */
  readonly ranges: readonly (readonly [first: number, end: number])[];
}

interface SimulationAdditions<T extends GameTypes> {
  /** The games by what `groupBy` called them. Empty without that option. */
  readonly groups: Readonly<Record<string, Group<T>>>;
}

const MAX_GROUPS = 10_000;

/** The sums behind a Simulation. Their size does not grow with the games. */
export class Totals {
  readonly all: Tally = new Tally();
  /** By number of steps. It has holes. */
  private readonly lengths: number[] = [];
  private readonly groups = new Map<string, Tally>();
  private readonly measures = new Map<string, { sample: Sample; min: number; max: number; knowsSpread: boolean }>();

  addLength(steps: number, count: number): void {
    this.lengths[steps] = (this.lengths[steps] ?? 0) + count;
  }

  /** Adds `count` values of a measure. `squares` is `null` if their spread is unknown. */
  addMeasure(name: string, count: number, mean: number, min: number, max: number, squares: number | null): void {
    let sofar = this.measures.get(name);
    if (!sofar) this.measures.set(name, (sofar = { sample: new Sample(), min, max, knowsSpread: true }));
    sofar.sample.add(mean, count, squares ?? 0);
    sofar.min = Math.min(sofar.min, min);
    sofar.max = Math.max(sofar.max, max);
    if (squares === null) sofar.knowsSpread = false;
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

/** Wilson's interval needs no spread, and only errs on the wide side if some values lay between 0 and 1. */
function measureInterval(moments: Spread, extremes: readonly number[], knowsSpread: boolean): Interval | null {
  const { count, mean } = moments;
  const spansZeroToOne = extremes.every((value) => value === 0 || value === 1);
  if (!knowsSpread) return spansZeroToOne ? wilson(mean * count, count) : null;
  if (spansZeroToOne && isZeroOrOne(moments)) return wilson(Math.round(mean * count), count);
  return studentInterval(moments, [-Infinity, Infinity]);
}

/** How some games ended: all those of a run, or one group of them. */
export interface Group<T extends GameTypes = GameTypes> extends Added<GroupAdditions> {
  readonly games: number;
  /** Each result that came up. A rate is of all these games, those cut off included. */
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
  /** For merging: each seat's sum of squared distances from its mean score. */
  readonly scoreSquares: readonly number[] | null;
}

/** Moments with a plain sum beside them, by which a mean of whole numbers is rounded only once. */
export class Sample extends Moments {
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

/** The sums behind a Group. Adding a game, and adding a group of that one game, are the same arithmetic. */
export class Tally {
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

/** A map's entries, in an order that does not depend on which came first. */
export function byName<Value>(map: ReadonlyMap<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}
