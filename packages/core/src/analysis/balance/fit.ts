import type { Game, GameTypes } from '../../engine/game.js';
import { type Warned, warningsFrom } from '../../engine/policy-warnings.js';
import type { Json } from '../../json/json.js';
import { checkFitOptions, type FitOptions } from './fit-options.js';
import { type Box, type Cell, cellsIn, sizeOf } from './grid.js';
import { searchGrid } from './least-squares.js';
import { cutOffDoubt, refusalOf, withSettings } from './measure.js';
import type { Point } from './point.js';
import { type Figure, missOf, type Trial, tryTargets } from './trial.js';

/** The settings that `fit` found, with the trials that led to them. */
export interface Fit extends Warned {
  /** Whether no miss is above `within`, however cut-off games would end. If not, `settings` are only the nearest that were tried. */
  readonly reached: boolean;
  readonly settings: Point['settings'];
  readonly best: Trial;
  /** Every trial, the nearest first. */
  readonly points: readonly Trial[];
  /** The combinations that were met and that the config's schema refused. */
  readonly refused: readonly { readonly settings: Point['settings']; readonly reason: string }[];
  /** How many combinations there are. */
  readonly combinations: number;
  /** Whether all of them were tried or refused. If not, nearer settings may exist. */
  readonly exhaustive: boolean;
}

/** A grid of this size is tried whole. */
const SMALL = 64;

/** A loss that is only rounding, so that no other settings can be nearer. */
const NO_LOSS = 1e-18;

/** Finds the settings nearest to several targets at once, by the sum of their squared relative misses. */
export async function fit<T extends GameTypes>(game: Game<T>, options: NoInfer<FitOptions<T>>): Promise<Fit> {
  checkFitOptions(options);
  const axes = Object.entries(options.vary).map(([path, values]) => axisOf(path, values));
  const box: Box = axes.map(({ values }) => [0, values.length - 1]);
  const combinations = sizeOf(box);
  const usual = Math.max(SMALL, Math.min(Math.floor(combinations / 3), 100 * axes.length));
  const { targets, within = 0.05, maxPoints = usual } = options;
  const settingsAt = (cell: Cell): Point['settings'] =>
    Object.fromEntries(axes.map(({ path, values }, axis) => [path, values[cell[axis]!]!]));

  // A value that goes with no others is refused before any time is spent on the good ones.
  const company = [...[0, 1].map((end) => box.map((ends) => ends[end]!)), ...cellsIn(box, 1000)].map(settingsAt);
  for (const { path, values } of axes) {
    for (const value of values) {
      const fits = (others: Point['settings']): boolean => refusalOf(game, { ...others, [path]: value }) === undefined;
      if (!company.some(fits)) withSettings(game, { [path]: value });
    }
  }

  const tried = new Map<string, Trial | undefined>();
  const points: Trial[] = [];
  const refused: Fit['refused'][number][] = [];
  const isWhole = combinations <= maxPoints;
  let isOver = false;

  async function residualsAt(cell: Cell): Promise<number[] | undefined> {
    if (!isOver && !tried.has(cell.join())) {
      const settings = settingsAt(cell);
      const reason = refusalOf(game, settings);
      const trial = reason === undefined ? await tryTargets(game, settings, targets, options) : undefined;
      tried.set(cell.join(), trial);
      if (trial) {
        const stopped = (await options.onProgress?.(trial)) === false;
        isOver = points.push(trial) >= maxPoints || stopped || (!isWhole && trial.loss <= NO_LOSS);
      } else refused.push({ settings, reason: reason! });
    }
    const trial = tried.get(cell.join());
    return trial && Number.isFinite(trial.loss) ? trial.figures.map(({ miss }) => miss) : undefined;
  }

  if (!isWhole) {
    const ordered = axes.map((axis) => axis.ordered);
    const isTried = (cell: Cell): boolean => tried.has(cell.join());
    await searchGrid({ box, ordered, residualsAt, isTried, isOver: () => isOver }, Math.ceil(maxPoints / 6));
  }
  if (isWhole || points.length === 0)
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

/** A path's distinct values, in order if they are all numbers. */
function axisOf(path: string, given: readonly Json[]): { path: string; values: Json[]; ordered: boolean } {
  const values = [...new Map(given.map((value) => [JSON.stringify(value), value])).values()];
  const ordered = values.every((value) => typeof value === 'number');
  return { path, values: ordered ? values.sort((a, b) => a - b) : values, ordered };
}
