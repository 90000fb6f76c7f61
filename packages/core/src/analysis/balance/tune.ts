import type { Game, GameTypes } from '../../game/game.js';
import { type Warned, warningsFrom } from '../../runner/policies.js';
import { aNumber, aString, atLeast, badOption, checkOptions, optional } from '../../validation/options.js';
import { BALANCE_OPTIONS, type BalanceOptions, cutOffDoubt, measure, withSettings } from './measure.js';
import { isUnbounded, type MeanScore, type Point, unscaledOf } from './point.js';

/** The setting that `tune` varies, and the rate that it aims for. */
export interface TuneOptions<T extends GameTypes = GameTypes> extends BalanceOptions<T> {
  /** The config path to set, to a value from `min` to `max` in steps of `step` (default 1). */
  readonly path: string;
  readonly min: number;
  readonly max: number;
  readonly step?: number | undefined;
  /** The rate to aim for, from 0 to 1. A score that is not scaled may be any number. */
  readonly target: number;
  /** `false` makes `target` and `within` scores in the game's own units, as they are for an infinite range. */
  readonly scaled?: boolean | undefined;
  /**
   * How near the target counts as reaching it, where the rate passes it between two values. Default 0.05, or 5% of a
   * target that is a score other than 0.
   */
  readonly within?: number | undefined;
}

/** The value that `tune` found, with the points that led to it. */
export interface Tuning extends Warned {
  /** False if no value that was tried reaches the target, however cut-off games would end. `value` is then only the nearest. */
  readonly reached: boolean;
  readonly value: number;
  readonly best: Point;
  /** Every point that was tried, in order of value. */
  readonly points: readonly Point[];
}

/** Where the ends do not enclose the target, the range is cut into this many parts, in case the rate turns round. */
const PARTS = 16;

/** Finds the value of a setting at which a result's rate is nearest a target, by bisection. */
export async function tune<T extends GameTypes>(game: Game<T>, options: NoInfer<TuneOptions<T>>): Promise<Tuning> {
  checkOptions('tune', options, {
    ...BALANCE_OPTIONS,
    path: aString,
    min: aNumber,
    max: aNumber,
    step: optional(aNumber),
    target: aNumber,
    scaled: optional(['true or false', (value) => typeof value === 'boolean']),
    within: optional(atLeast(0)),
  });
  const { path, min, max, step = 1, target, result, scaled } = options;
  const last = Math.floor((max - min) / step + 1e-9);
  if (!(step > 0 && last >= 0 && Number.isSafeInteger(last)))
    throw badOption('min, max and step', 'numbers with min <= max and step > 0', [min, max, step]);

  // Rounding to 15 digits makes 0.1 + 2 × 0.1 the 0.3 that was meant.
  const settingsAt = (index: number): Point['settings'] => ({ [path]: Number((min + index * step).toPrecision(15)) });
  const ends = [last, 0].map((index) => withSettings(game, settingsAt(index)));
  const isScore = result === undefined && (scaled === false || ends.some(isUnbounded));
  if (isScore ? !Number.isFinite(target) : !(target >= 0 && target <= 1))
    throw badOption('target', isScore ? 'a finite score' : 'a rate from 0 to 1', target);
  const { within = 0.05 * ((isScore && Math.abs(target)) || 1) } = options;
  const figuresOf = (point: Point): MeanScore =>
    isScore ? unscaledOf(point) : { mean: point.rate, lower: point.lower, upper: point.upper };

  const tried = new Map<number, Point>();
  let stopped = false;

  async function attempt(index: number): Promise<void> {
    if (stopped || tried.has(index)) return;
    tried.set(index, await measure(game, settingsAt(index), options));
    stopped = (await options.onProgress?.(tried.get(index)!)) === false;
  }

  /** Two neighbours among the values tried, whose rates lie on either side of the target. */
  function crossing(): [number, number] | undefined {
    const indices = [...tried.keys()].sort((a, b) => a - b);
    const isAbove = (index: number): boolean => figuresOf(tried.get(index)!).mean > target;
    const after = indices.findIndex((index) => isAbove(index) !== isAbove(indices[0]!));
    return after === -1 ? undefined : [indices[after - 1]!, indices[after]!];
  }

  await attempt(0);
  await attempt(last);
  for (let part = 1; part < PARTS && !crossing(); part++) await attempt(Math.round((last * part) / PARTS));
  // `attempt` sets `stopped`.
  // oxlint-disable-next-line no-unmodified-loop-condition
  for (let pair = crossing(); pair && pair[1] - pair[0] > 1 && !stopped; pair = crossing())
    await attempt(Math.floor((pair[0] + pair[1]) / 2));

  const points = [...tried].sort(([a], [b]) => a - b).map(([, point]) => point);
  const miss = (point: Point): number => Math.abs(figuresOf(point).mean - target);
  const best = points.reduce((nearest, point) => (miss(point) < miss(nearest) ? point : nearest));
  const doubtOf = (point: Point): number => cutOffDoubt(game, point, options, isScore);

  /** The least and the most that a point's figure could be, if its cut-off games were played to their ends. */
  function extremesOf(point: Point): [least: number, most: number] {
    const [{ mean, lower, upper }, doubt] = [figuresOf(point), doubtOf(point)];
    return Number.isFinite(doubt) ? [mean, mean + doubt] : [lower, upper];
  }

  const { lower, upper } = figuresOf(best);
  // Cut-off games widen the interval, and that brings no target nearer. Nor does an interval without an end.
  const holdsTarget =
    lower + doubtOf(best) <= target && target <= upper - doubtOf(best) && Number.isFinite(upper - lower);
  const extremes = points.map(extremesOf);
  const crosses = extremes.some(([least]) => least > target) && extremes.some(([, most]) => most <= target);
  const reached = holdsTarget || (crosses && extremesOf(best).every((figure) => Math.abs(figure - target) <= within));
  return { reached, value: best.settings[path] as number, best, points, ...warningsFrom(points) };
}
