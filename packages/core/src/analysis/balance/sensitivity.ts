// One-at-a-time sensitivity analysis: each numeric setting is moved by one step while the others stay fixed, and the
// change in the rate is measured. Interactions between settings are not measured.

import type { Game, GameTypes } from '../../game/game.js';
import { equal } from '../../json/compare.js';
import { readPath, valueAt } from '../../json/tree.js';
import { type Warned, warningsFrom } from '../../runner/policies.js';
import { badOption, checkOptions, optional } from '../../validation/options.js';
import { BALANCE_OPTIONS, type BalanceOptions, measure, refusalOf, withSettings } from './measure.js';
import { type Point, rescaled } from './point.js';

/** The settings that `sensitivity` steps, and what it measures. */
export interface SensitivityOptions<T extends GameTypes = GameTypes> extends Omit<BalanceOptions<T>, 'onProgress'> {
  /**
   * The config paths to step. A path to a group of settings means each number in the group. By default, every number in
   * the config is stepped.
   */
  readonly paths?: readonly string[] | undefined;
  /** Called as each setting is finished. Return `false` to stop and keep the effects so far. */
  readonly onProgress?: ((effect: Effect) => unknown) | undefined;
}

/** What one step up in a setting does to the rate. `lower` and `upper` are bounds if exact, else a 95% interval. */
export interface Effect extends Warned {
  readonly path: string;
  readonly value: number;
  /** The rate at `points[1]` minus the rate at `points[0]`, or `NaN` if the setting cannot be stepped. */
  readonly effect: number;
  readonly lower: number;
  readonly upper: number;
  readonly method: Point['method'] | 'refused';
  /**
   * The points at the lower and the higher value, with rates on one scale. The list is empty if the schema refused both
   * the step up and the step down.
   */
  readonly points: readonly Point[];
  /** Why the step up was refused. If there are `points`, they are of the step from below up to `value`. */
  readonly refused?: string;
}

/**
 * Measures the effect of one step up in each setting. A step is 1 for an integer, and 1% for any other number. The
 * effects are sorted by absolute size, largest first.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { sensitivity } from 'rollstep/analysis';
 * import { dragon, policies } from 'rollstep/dragon';
 *
 * const game = dragon.configure({ player: { health: 3 }, dragon: { health: 3 } });
 * const options = { paths: ['dragon.health'], policy: policies.attack, rng: createRng(1) };
 * const [{ effect }] = await sensitivity(game, options);
 * console.log(effect < 0); // true
 * ```
 */
export async function sensitivity<T extends GameTypes>(
  game: Game<T>,
  options: NoInfer<SensitivityOptions<T>>,
): Promise<Effect[]> {
  const isPaths = (value: unknown): boolean => Array.isArray(value) && value.every((path) => typeof path === 'string');
  checkOptions('sensitivity', options, { ...BALANCE_OPTIONS, paths: optional(['a list of config paths', isPaths]) });
  const settings = new Map(options.paths?.flatMap((path) => numbersAt(game, path)) ?? numbersIn(game.config, []));
  const simulating = { ...options, maxStates: 0 };
  let baseline: Point | undefined;
  let simulatedBaseline: Point | undefined;

  async function effectOf(path: string, value: number): Promise<Effect> {
    const stepped = (sign: number): number =>
      Number.isInteger(value) ? value + sign : Number((value + (sign * Math.abs(value)) / 100).toPrecision(15));
    const refused = whyNotSettable(game, path, stepped(1));
    if (refused !== undefined && whyNotSettable(game, path, stepped(-1)) !== undefined)
      return { path, value, effect: NaN, lower: -Infinity, upper: Infinity, method: 'refused', points: [], refused };

    // Luck cancels only between two points on the same dice, so if either is simulated, both are.
    baseline ??= await measure(game, {}, options);
    const isExact = baseline.method === 'exact';
    const other = await measure(game, { [path]: stepped(refused ? -1 : 1) }, isExact ? options : simulating);
    const base =
      other.method === baseline.method ? baseline : (simulatedBaseline ??= await measure(game, {}, simulating));
    const [here, there] = onOneScale(game, { ...base, settings: { [path]: value } }, other, options.result);
    return refused ? { path, value, ...difference(there, here), refused } : { path, value, ...difference(here, there) };
  }

  const effects: Effect[] = [];
  for (const [path, value] of settings) {
    effects.push(await effectOf(path, value));
    if ((await options.onProgress?.(effects.at(-1)!)) === false) break;
  }
  return largestFirst(effects);
}

/** Sorts effects by absolute size, largest first, with unknown (`NaN`) effects at the end. */
export function largestFirst(effects: readonly Effect[]): Effect[] {
  const sizeOf = ({ effect }: Effect): number => (Number.isNaN(effect) ? -1 : Math.abs(effect));
  return [...effects].sort((a, b) => sizeOf(b) - sizeOf(a));
}

function numbersIn(tree: unknown, keys: readonly string[]): [path: string, value: number][] {
  if (typeof tree === 'number') return [[keys.join('.'), tree]];
  if (typeof tree !== 'object' || tree === null) return [];
  return Object.entries(tree).flatMap(([key, child]) => numbersIn(child, [...keys, key]));
}

function numbersAt({ id, config }: Pick<Game, 'id' | 'config'>, path: string): [path: string, value: number][] {
  const keys = readPath(path);
  const numbers = keys.length === 0 ? [] : numbersIn(valueAt(config, keys), keys);
  if (numbers.length === 0) throw badOption('A path to step', `a setting of ${id} that holds a number`, path);
  return numbers;
}

/**
 * Says why a setting cannot take a value, if it cannot. A value that the schema's transform would alter counts as
 * refused, since the step measured would not be the step requested.
 */
function whyNotSettable<T extends GameTypes>(game: Game<T>, path: string, value: number): string | undefined {
  if (valueAt(game.config, readPath(path)) === undefined) return 'No path can name a key with a dot or a bracket.';
  const refusal = refusalOf(game, { [path]: value });
  if (refusal !== undefined) return refusal;
  const taken = valueAt(withSettings(game, { [path]: value }).config, readPath(path));
  return taken === value ? undefined : `The config's schema turns ${value} into ${JSON.stringify(taken)}.`;
}

/**
 * Puts the rates of two points on one scale. A step may change `scoreRange`, and shares of different ranges cannot be
 * compared. The original game's range is used, unless its width is 0.
 */
function onOneScale<T extends GameTypes>(game: Game<T>, here: Point, there: Point, result: unknown): [Point, Point] {
  const stepped = withSettings(game, there.settings);
  if (result !== undefined || equal(game.scoreRange, stepped.scoreRange)) return [here, there];
  const [min, max] = game.scoreRange;
  return min < max ? [here, rescaled(there, game)] : [rescaled(here, stepped), there];
}

/**
 * Returns the difference between two rates, with its interval. Sampling margins are added in quadrature (Newcombe,
 * 1998), which is conservative because it ignores that both points use the same dice. Exact bounds are simply added,
 * and so are margins that allow for cut-off games, since those games could all end the same way.
 */
function difference(from: Point, to: Point): Omit<Effect, 'path' | 'value'> {
  const [effect, { method }] = [to.rate - from.rate, to];
  const margin = (a: number, b: number): number =>
    method === 'exact' || from.cutOff || to.cutOff ? a + b : Math.hypot(a, b);
  const isKnown = Number.isFinite(effect);
  const lower = isKnown ? effect - margin(to.rate - to.lower, from.upper - from.rate) : -Infinity;
  const upper = isKnown ? effect + margin(to.upper - to.rate, from.rate - from.lower) : Infinity;
  return { effect, lower, upper, method, points: [from, to], ...warningsFrom([from, to]) };
}
