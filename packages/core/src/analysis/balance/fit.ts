// `fit` searches a grid of config settings for the combination nearest to several targets at once. It tries a small
// grid exhaustively, and searches a larger one with least-squares.ts.

import type { Game, GameTypes } from '../../game/game.js';
import { isRecord, type Json, readPath } from '../../json/tree.js';
import { type Warned, warningsFrom } from '../../runner/policies.js';
import { aCount, aNumber, anything, atLeast, badOption, checkOptions, optional } from '../../validation/options.js';
import type { Evaluation } from '../exact/evaluate.js';
import { Moments, studentInterval } from '../simulation/intervals.js';
import type { Simulation } from '../simulation/summary.js';
import { type Box, type Cell, cellsIn, searchGrid, sizeOf } from './least-squares.js';
import {
  BALANCE_OPTIONS,
  type BalanceOptions,
  cutOffDoubt,
  type MeasureOptions,
  methodsAt,
  refusalOf,
  withSettings,
} from './measure.js';
import { exactPoint, type Point, simulatedPoint, unscaledOf } from './point.js';

/** The settings that `fit` found, with the trials that led to them. */
export interface Fit extends Warned {
  /**
   * Whether every figure is within `within` of its target, however cut-off games would end. If not, `settings` are only
   * the nearest that were tried.
   */
  readonly reached: boolean;
  readonly settings: Point['settings'];
  readonly best: Trial;
  /** Every trial, the nearest first. */
  readonly points: readonly Trial[];
  /** The combinations that the search came to and the config's schema refused. */
  readonly refused: readonly { readonly settings: Point['settings']; readonly reason: string }[];
  /** The number of combinations of the values in `vary`. */
  readonly combinations: number;
  /** Whether every combination was tried or refused. If not, nearer settings may exist. */
  readonly exhaustive: boolean;
}

/** By default, a grid of up to this many combinations is tried exhaustively. */
const SMALL_GRID = 64;

/** A loss this small is only rounding error, so no other settings can be nearer and the search stops. */
const NEGLIGIBLE_LOSS = 1e-18;

/**
 * Finds the settings nearest to several targets at once, by minimizing the sum of the squared relative misses.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { fit } from 'rollstep/analysis';
 * import { dragon, policies } from 'rollstep/dragon';
 *
 * const { settings } = await fit(dragon, {
 *   vary: { 'dragon.health': [1, 2, 3] },
 *   targets: { meanSteps: 1.2 },
 *   policy: policies.attack,
 *   rng: createRng(1),
 * });
 * console.log(settings['dragon.health']); // 1
 * ```
 */
export async function fit<T extends GameTypes>(game: Game<T>, options: NoInfer<FitOptions<T>>): Promise<Fit> {
  checkFitOptions(options);
  const axes = Object.entries(options.vary).map(([path, values]) => axisOf(path, values));
  const box: Box = axes.map(({ values }) => [0, values.length - 1]);
  const combinations = sizeOf(box);
  const defaultMaxPoints = Math.max(SMALL_GRID, Math.min(Math.floor(combinations / 3), 100 * axes.length));
  const { targets, within = 0.05, maxPoints = defaultMaxPoints } = options;
  const settingsAt = (cell: Cell): Point['settings'] =>
    Object.fromEntries(axes.map(({ path, values }, axis) => [path, values[cell[axis]!]!]));

  // Before any measuring, throw for a value that the schema refuses in every sampled combination with the other
  // settings.
  const contexts = [...[0, 1].map((end) => box.map((ends) => ends[end]!)), ...cellsIn(box, 1000)].map(settingsAt);
  for (const { path, values } of axes) {
    for (const value of values) {
      const fits = (others: Point['settings']): boolean => refusalOf(game, { ...others, [path]: value }) === undefined;
      if (!contexts.some(fits)) withSettings(game, { [path]: value });
    }
  }

  const tried = new Map<string, Trial | undefined>();
  const points: Trial[] = [];
  const refused: Fit['refused'][number][] = [];
  const triesAll = combinations <= maxPoints;
  let isOver = false;

  /** Returns the miss of each target at a grid cell, measuring the cell only the first time. */
  async function residualsAt(cell: Cell): Promise<number[] | undefined> {
    if (!isOver && !tried.has(cell.join())) {
      const settings = settingsAt(cell);
      const reason = refusalOf(game, settings);
      const trial = reason === undefined ? await tryTargets(game, settings, targets, options) : undefined;
      tried.set(cell.join(), trial);
      if (trial) {
        const stopped = (await options.onProgress?.(trial)) === false;
        isOver = points.push(trial) >= maxPoints || stopped || (!triesAll && trial.loss <= NEGLIGIBLE_LOSS);
      } else refused.push({ settings, reason: reason! });
    }
    const trial = tried.get(cell.join());
    return trial && Number.isFinite(trial.loss) ? trial.figures.map(({ miss }) => miss) : undefined;
  }

  if (!triesAll) {
    const ordered = axes.map((axis) => axis.ordered);
    const isTried = (cell: Cell): boolean => tried.has(cell.join());
    await searchGrid({ box, ordered, residualsAt, isTried, isOver: () => isOver }, Math.ceil(maxPoints / 6));
  }
  if (triesAll || points.length === 0)
    for (const cell of cellsIn(box, Math.max(maxPoints, 1000))) await residualsAt(cell);
  if (points.length === 0) withSettings(game, refused[0]!.settings);

  const best = points.sort((a, b) => a.loss - b.loss)[0]!;
  function isReached({ name, target, value, method }: Figure): boolean {
    const isCutOff = method === 'simulated' && best.cutOff > 0;
    // Where games were cut off, the mean length is only a lower bound.
    if (isCutOff && name === 'meanSteps') return false;
    const doubt = isCutOff ? cutOffDoubt(game, best, options, name === 'score') : 0;
    return [value, value + doubt].every((figure) => Math.abs(missOf(figure, target)) <= within + 1e-12);
  }
  const reached = best.figures.every(isReached);
  const exhaustive = tried.size === combinations;
  return { reached, settings: best.settings, best, points, refused, combinations, exhaustive, ...warningsFrom(points) };
}

/** Makes a grid axis from a config path's distinct values, which are sorted if they are all numbers. */
function axisOf(path: string, given: readonly Json[]): { path: string; values: Json[]; ordered: boolean } {
  const values = [...new Map(given.map((value) => [JSON.stringify(value), value])).values()];
  const ordered = values.every((value) => typeof value === 'number');
  return { path, values: ordered ? values.sort((a, b) => a - b) : values, ordered };
}

/** The settings that `fit` varies, and what it aims for. */
export interface FitOptions<T extends GameTypes = GameTypes> extends Omit<BalanceOptions<T>, 'result' | 'onProgress'> {
  /** Config paths, each with its values: `{ 'dragon.health': [10, 15, 20] }`. */
  readonly vary: Readonly<Record<string, readonly Json[]>>;
  /** The mean score, mean length and result rates to aim for. At least one is required. */
  readonly targets: Targets<T>;
  /** The largest miss, as a share of the target, that counts as reaching the target. Default 0.05. */
  readonly within?: number | undefined;
  /** The most combinations to try. By default 64, or a third of a larger grid, up to 100 for each path. */
  readonly maxPoints?: number | undefined;
  /** Called with each trial. Return `false` to stop and keep the nearest so far. */
  readonly onProgress?: ((trial: Trial) => unknown) | undefined;
}

/** Throws unless the options of `fit` are valid. An unknown target is an error, and is never ignored. */
function checkFitOptions<T extends GameTypes>(options: FitOptions<T>): void {
  const own = { vary: anything, targets: anything, within: optional(atLeast(0)), maxPoints: optional(aCount(1)) };
  checkOptions('fit', options, { ...BALANCE_OPTIONS, ...own });
  const { vary, targets } = options;
  const lists = isRecord(vary) ? Object.values(vary) : [];
  if (lists.length === 0 || lists.some((values) => !Array.isArray(values) || values.length === 0))
    throw badOption('vary', 'one or more paths, each with a list of values', vary);
  if (new Set(Object.keys(vary).map((path) => readPath(path).join('.'))).size < lists.length)
    throw badOption('vary', 'paths that name different settings', Object.keys(vary));

  const noTargets = badOption('targets', 'one or more of score, meanSteps and results, and nothing else', targets);
  if (!isRecord(targets)) throw noTargets;
  const { score, meanSteps, results = {}, ...others } = targets as Targets;
  if (!isRecord(results)) throw badOption('targets.results', 'an object such as { won: 0.7 }', results);
  const rates = Object.entries(results).filter(([, rate]) => rate !== undefined);
  if (Object.keys(others).length > 0 || (score === undefined && meanSteps === undefined && rates.length === 0))
    throw noTargets;
  if (score !== undefined && !Number.isFinite(score)) throw badOption('targets.score', aNumber[0], score);
  if (meanSteps !== undefined && !(Number.isFinite(meanSteps) && meanSteps >= 0))
    throw badOption('targets.meanSteps', 'a finite number from 0 up', meanSteps);
  for (const [result, rate] of rates) {
    if (!(typeof rate === 'number' && rate >= 0 && rate <= 1))
      throw badOption(`targets.results.${result}`, 'a rate from 0 to 1', rate);
  }
}

/** What `fit` aims for. */
export interface Targets<T extends GameTypes = GameTypes> {
  /** Seat 0's mean score, in the game's own units. */
  readonly score?: number | undefined;
  /** The mean number of steps in a game. */
  readonly meanSteps?: number | undefined;
  /** The rate of each result named, from 0 to 1. */
  readonly results?: Readonly<Partial<Record<T['result'], number>>> | undefined;
}

/**
 * A measured figure and its target. `lower` and `upper` are bounds if the figure is exact, and a 95% interval if it is
 * simulated.
 */
export interface Figure {
  /** The target's name: `score`, `meanSteps`, or a result such as `results.won`. */
  readonly name: string;
  readonly target: number;
  readonly value: number;
  readonly lower: number;
  readonly upper: number;
  readonly method: Point['method'];
  /** The signed error of `value`, as a share of the target. For a target of 0, it is the plain difference. */
  readonly miss: number;
}

/** How near one combination of settings comes to the targets. Its `method` is `exact` only if every figure is exact. */
export interface Trial extends Pick<Point, 'settings' | 'method' | 'seen'>, Warned {
  readonly figures: readonly Figure[];
  /** The sum of the squared misses. */
  readonly loss: number;
  /** How many simulated games were still going at `maxSteps`. */
  readonly cutOff: number;
}

/** Returns a value's signed error as a share of the target, or the plain difference if the target is 0. */
const missOf = (value: number, target: number): number => (value - target) / (Math.abs(target) || 1);

type Reading = Pick<Figure, 'value' | 'lower' | 'upper' | 'method'>;

/**
 * Measures each target's figure: exactly if `maxStates` allows, and otherwise from one simulation that all the figures
 * share.
 */
async function tryTargets<T extends GameTypes>(
  base: Game<T>,
  settings: Point['settings'],
  { score, meanSteps, results }: Targets,
  options: MeasureOptions<T>,
): Promise<Trial> {
  const { game, exact, simulated, warned } = methodsAt(base, settings, options);
  let run: Simulation<T> | undefined;
  const runOnce = async (): Promise<Simulation<T>> => (run ??= await simulated(score !== undefined));

  async function rateOf(result: string | undefined): Promise<Reading> {
    const point = exactPoint(game, exact, result) ?? simulatedPoint(game, await runOnce(), result);
    const { mean, lower, upper } = unscaledOf({ settings, ...point });
    return { value: mean, lower, upper, method: point.method };
  }

  const figures: Figure[] = [];
  function add(name: string, target: number, reading: Reading): void {
    figures.push({ name, target, ...reading, miss: missOf(reading.value, target) });
  }
  if (score !== undefined) add('score', score, await rateOf(undefined));
  for (const [result, rate] of Object.entries(results ?? {}))
    if (rate !== undefined) add(`results.${result}`, rate, await rateOf(result));
  if (meanSteps !== undefined) add('meanSteps', meanSteps, exactLength(exact) ?? sampledLength(await runOnce()));

  return {
    settings,
    method: run ? 'simulated' : 'exact',
    figures,
    loss: figures.reduce((sum, { miss }) => sum + miss ** 2, 0),
    cutOff: run?.cutOff ?? 0,
    seen: Object.keys({ ...exact?.results, ...run?.results }),
    ...warned(),
  };
}

function exactLength(exact: Evaluation | undefined): Reading | undefined {
  const value = exact?.meanSteps ?? undefined;
  return value === undefined ? undefined : { value, lower: value, upper: value, method: 'exact' };
}

/**
 * Reads the mean length from a simulation. If any game was cut off, the interval has no upper limit, since that game
 * could have lasted any number of steps.
 */
function sampledLength({ lengths, meanSteps, cutOff }: Pick<Simulation, 'lengths' | 'meanSteps' | 'cutOff'>): Reading {
  const moments = new Moments();
  for (const [steps, games] of Object.entries(lengths)) moments.add(Number(steps), games);
  const { lower, upper } = studentInterval(moments, [0, Infinity]);
  return { value: meanSteps, lower, upper: cutOff > 0 ? Infinity : upper, method: 'simulated' };
}
