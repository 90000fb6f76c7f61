import { badOption } from '../../engine/check-option.js';
import type { GameTypes } from '../../engine/game.js';
import { aCount, aNumber, anything, atLeast, checkOptions, optional } from '../../engine/options.js';
import { isRecord, type Json, readPath } from '../../json/json.js';
import { BALANCE_OPTIONS, type BalanceOptions } from './measure.js';
import type { Targets, Trial } from './trial.js';

/** The settings that `fit` varies, and what it aims for. */
export interface FitOptions<T extends GameTypes = GameTypes> extends Omit<BalanceOptions<T>, 'result' | 'onProgress'> {
  /** Config paths, each with its values: `{ 'dragon.health': [10, 15, 20] }`. */
  readonly vary: Readonly<Record<string, readonly Json[]>>;
  readonly targets: Targets<T>;
  /** The largest miss that counts as reaching a target. Default 0.05. */
  readonly within?: number | undefined;
  /** The most combinations to try. By default 64, or a third of a larger grid, up to 100 for each path. */
  readonly maxPoints?: number | undefined;
  /** Called with each trial. Return `false` to stop and keep the nearest so far. */
  readonly onProgress?: ((trial: Trial) => unknown) | undefined;
}

/** Throws unless the options make sense. A target that is not understood is never left out. */
export function checkFitOptions<T extends GameTypes>(options: FitOptions<T>): void {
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
