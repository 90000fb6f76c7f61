// `sweep` measures a game at every combination of the values of one or two settings.

import type { Game, GameTypes } from '../../game/game.js';
import type { Json } from '../../json/tree.js';
import { anything, badOption, checkOptions } from '../../validation/options.js';
import { BALANCE_OPTIONS, type BalanceOptions, measure, withSettings } from './measure.js';
import type { Point } from './point.js';

/** The settings that `sweep` varies, and what it measures. */
export interface SweepOptions<T extends GameTypes = GameTypes> extends BalanceOptions<T> {
  /** One or two config paths, each with its values: `{ 'dragon.health': [10, 15, 20] }`. */
  readonly vary: Readonly<Record<string, readonly Json[]>>;
}

/**
 * Measures a result's rate at every combination of the values, with the last path changing fastest.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { sweep } from 'rollstep/analysis';
 * import { dragon, policies } from 'rollstep/dragon';
 *
 * const vary = { 'dragon.health': [2, 4] };
 * const [weak, strong] = await sweep(dragon, { vary, result: 'won', policy: policies.attack, rng: createRng(1) });
 * console.log(weak.method, weak.rate > strong.rate); // exact true
 * ```
 */
export async function sweep<T extends GameTypes>(game: Game<T>, options: NoInfer<SweepOptions<T>>): Promise<Point[]> {
  checkOptions('sweep', options, { ...BALANCE_OPTIONS, vary: anything });
  const axes = Object.entries(options.vary ?? {});
  if (axes.length < 1 || axes.length > 2 || axes.some(([, values]) => !Array.isArray(values) || values.length === 0)) {
    throw badOption('vary', 'one or two paths, each with a list of values', options.vary);
  }
  const grid = axes.reduce<Point['settings'][]>(
    (combinations, [path, values]) =>
      combinations.flatMap((settings) => values.map((value) => ({ ...settings, [path]: value }))),
    [{}],
  );
  // A bad value is refused before any time is spent on the good ones.
  for (const settings of grid) withSettings(game, settings);

  const points: Point[] = [];
  for (const settings of grid) {
    points.push(await measure(game, settings, options));
    if ((await options.onProgress?.(points.at(-1)!)) === false) break;
  }
  return points;
}
