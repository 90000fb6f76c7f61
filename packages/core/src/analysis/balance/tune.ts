// `tune` finds the value of one setting that gives a target rate, by the bisection method. Bisection assumes that the
// rate crosses the target between two values tried. If the ends of the range do not enclose the target, evenly spaced
// values are tried first.

import type { Game, GameTypes } from '../../game/game.js';
import { type Warned, warningsFrom } from '../../runner/policies.js';
import { aNumber, aString, atLeast, badOption, checkOptions, optional } from '../../validation/options.js';
import { BALANCE_OPTIONS, type BalanceOptions, cutOffDoubt, measure, withSettings } from './measure.js';
import { isUnbounded, type MeanScore, type Point, unscaledOf } from './point.js';

/** The setting that `tune` varies, and the rate that it aims for. */
export interface TuneOptions<T extends GameTypes = GameTypes> extends BalanceOptions<T> {
  /** The config path of the setting to vary. */
  readonly path: string;
  /** The lowest value to try. */
  readonly min: number;
  /** The highest value to try. */
  readonly max: number;
  /** The distance between the values that may be tried, counted from `min`. Default 1. */
  readonly step?: number | undefined;
  /** The rate to aim for, from 0 to 1. A score that is not scaled may be any number. */
  readonly target: number;
  /**
   * `false` makes `target` and `within` scores in the game's own units, as they always are for an infinite range.
   * Default `true`.
   */
  readonly scaled?: boolean | undefined;
  /**
   * The largest miss that counts as reaching the target, when the rate crosses the target between two values. Default
   * 0.05, or 5% of the target if the target is a score other than 0.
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

/**
 * If the ends of the range do not enclose the target, the range is scanned in this many parts, in case the rate is not
 * monotonic.
 */
const SCAN_PARTS = 16;

/**
 * Finds the value of a setting at which a result's rate is nearest a target, by bisection.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { tune } from 'rollstep/analysis';
 * import { dragon, policies } from 'rollstep/dragon';
 *
 * const game = dragon.configure({ player: { health: 1 } });
 * const search = { path: 'dragon.health', min: 1, max: 5, result: 'won', target: 0.5 };
 * const { value } = await tune(game, { ...search, policy: policies.attack, rng: createRng(1) });
 * console.log(value); // 4
 * ```
 */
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

  /** Finds two neighbours, among the values tried, whose rates lie on opposite sides of the target. */
  function crossing(): [number, number] | undefined {
    const indices = [...tried.keys()].sort((a, b) => a - b);
    const isAbove = (index: number): boolean => figuresOf(tried.get(index)!).mean > target;
    const after = indices.findIndex((index) => isAbove(index) !== isAbove(indices[0]!));
    return after === -1 ? undefined : [indices[after - 1]!, indices[after]!];
  }

  await attempt(0);
  await attempt(last);
  for (let part = 1; part < SCAN_PARTS && !crossing(); part++) await attempt(Math.round((last * part) / SCAN_PARTS));
  // The linter cannot see that `attempt` sets `stopped`.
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
  // An interval does not count as holding the target if it is infinite, or if only its allowance for cut-off games
  // reaches the target.
  const holdsTarget =
    lower + doubtOf(best) <= target && target <= upper - doubtOf(best) && Number.isFinite(upper - lower);
  const extremes = points.map(extremesOf);
  const crosses = extremes.some(([least]) => least > target) && extremes.some(([, most]) => most <= target);
  const reached = holdsTarget || (crosses && extremesOf(best).every((figure) => Math.abs(figure - target) <= within));
  return { reached, value: best.settings[path] as number, best, points, ...warningsFrom(points) };
}
