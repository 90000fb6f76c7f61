import type { Game, GameTypes } from '../../game/game.js';
import { equal } from '../../json/compare.js';
import { readPath, valueAt } from '../../json/tree.js';
import { type Warned, warningsFrom } from '../../runner/policies.js';
import { badOption, checkOptions, optional } from '../../validation/options.js';
import { BALANCE_OPTIONS, type BalanceOptions, measure, refusalOf, withSettings } from './measure.js';
import { type Point, rescaled } from './point.js';

/** The settings that `sensitivity` steps, and what it measures. */
export interface SensitivityOptions<T extends GameTypes = GameTypes> extends Omit<BalanceOptions<T>, 'onProgress'> {
  /** Config paths. One that names a group of settings means each number in it. By default, every number. */
  readonly paths?: readonly string[] | undefined;
  /** Called as each setting is finished. Return `false` to stop and keep the effects so far. */
  readonly onProgress?: ((effect: Effect) => unknown) | undefined;
}

/** What one step up in a setting does to the rate. `lower` and `upper` are bounds if exact, else a 95% interval. */
export interface Effect extends Warned {
  readonly path: string;
  readonly value: number;
  /** The rate at the second of `points` less that at the first, or `NaN` if the setting cannot be stepped. */
  readonly effect: number;
  readonly lower: number;
  readonly upper: number;
  readonly method: Point['method'] | 'refused';
  /** The lower value's point, then the higher's, with rates on one scale. There are none if both steps were refused. */
  readonly points: readonly Point[];
  /** Why the step up was refused. If there are `points`, they are of the step from below up to `value`. */
  readonly refused?: string;
}

/** The effect of one step up in each setting (1 for an integer, else 1%), largest first whatever its sign. */
export async function sensitivity<T extends GameTypes>(
  game: Game<T>,
  options: NoInfer<SensitivityOptions<T>>,
): Promise<Effect[]> {
  const isPaths = (value: unknown): boolean => Array.isArray(value) && value.every((path) => typeof path === 'string');
  checkOptions('sensitivity', options, { ...BALANCE_OPTIONS, paths: optional(['a list of config paths', isPaths]) });
  const settings = new Map(options.paths?.flatMap((path) => numbersAt(game, path)) ?? numbersIn(game.config, []));
  const simulating = { ...options, maxStates: 0 };
  let asGiven: Point | undefined;
  let asSimulated: Point | undefined;

  async function effectOf(path: string, value: number): Promise<Effect> {
    const stepped = (sign: number): number =>
      Number.isInteger(value) ? value + sign : Number((value + (sign * Math.abs(value)) / 100).toPrecision(15));
    const refused = obstacle(game, path, stepped(1));
    if (refused !== undefined && obstacle(game, path, stepped(-1)) !== undefined)
      return { path, value, effect: NaN, lower: -Infinity, upper: Infinity, method: 'refused', points: [], refused };

    // Luck cancels only between two points on the same dice, so if either is simulated, both are.
    asGiven ??= await measure(game, {}, options);
    const isExact = asGiven.method === 'exact';
    const other = await measure(game, { [path]: stepped(refused ? -1 : 1) }, isExact ? options : simulating);
    const base = other.method === asGiven.method ? asGiven : (asSimulated ??= await measure(game, {}, simulating));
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

/** Effects in order of size, with those that are not known at the end. */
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

/** Why a setting cannot take a value, if it cannot. A step that a transform alters is not the step that was asked for. */
function obstacle<T extends GameTypes>(game: Game<T>, path: string, value: number): string | undefined {
  if (valueAt(game.config, readPath(path)) === undefined) return 'No path can name a key with a dot or a bracket.';
  const refusal = refusalOf(game, { [path]: value });
  if (refusal !== undefined) return refusal;
  const taken = valueAt(withSettings(game, { [path]: value }).config, readPath(path));
  return taken === value ? undefined : `The config's schema turns ${value} into ${JSON.stringify(taken)}.`;
}

/** A step may move `scoreRange`, and shares of two ranges cannot be compared. The game's own serves, if it has a width. */
function onOneScale<T extends GameTypes>(game: Game<T>, here: Point, there: Point, result: unknown): [Point, Point] {
  const stepped = withSettings(game, there.settings);
  if (result !== undefined || equal(game.scoreRange, stepped.scoreRange)) return [here, there];
  const [min, max] = game.scoreRange;
  return min < max ? [here, rescaled(there, game)] : [rescaled(here, stepped), there];
}

/**
 * Margins of luck add in squares (Newcombe's method), which takes no credit for the shared dice. Exact margins simply
 * add, and so do those that allow for cut-off games, which could all end one way.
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
