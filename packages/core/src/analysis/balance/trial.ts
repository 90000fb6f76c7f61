import type { Game, GameTypes } from '../../engine/game.js';
import type { Warned } from '../../engine/policy-warnings.js';
import type { Evaluation } from '../evaluate.js';
import { Moments, studentInterval } from '../simulation/student.js';
import type { Simulation } from '../simulation/summary.js';
import { type MeasureOptions, methodsAt } from './measure.js';
import { exactPoint, type Point, simulatedPoint, unscaledOf } from './point.js';

/** What `fit` aims for. */
export interface Targets<T extends GameTypes = GameTypes> {
  /** Seat 0's mean score, in the game's own units. */
  readonly score?: number | undefined;
  readonly meanSteps?: number | undefined;
  /** The rate of each result named, from 0 to 1. */
  readonly results?: Readonly<Partial<Record<T['result'], number>>> | undefined;
}

/** A figure beside its target. `lower` and `upper` are bounds if exact, and a 95% interval if simulated. */
export interface Figure {
  /** `score`, `meanSteps`, or such as `results.won`. */
  readonly name: string;
  readonly target: number;
  readonly value: number;
  readonly lower: number;
  readonly upper: number;
  readonly method: Point['method'];
  /** How far `value` is above the target: as a share of it, or as it is for a target of 0. */
  readonly miss: number;
}

/** How near some settings come to the targets. It is `exact` if every figure is. */
export interface Trial extends Pick<Point, 'settings' | 'method' | 'seen'>, Warned {
  readonly figures: readonly Figure[];
  /** The sum of the squared misses. */
  readonly loss: number;
  /** How many simulated games were still going at `maxSteps`. */
  readonly cutOff: number;
}

/** How far a value is above a target: as a share of it, or as it is for a target of 0. */
export const missOf = (value: number, target: number): number => (value - target) / (Math.abs(target) || 1);

type Reading = Pick<Figure, 'value' | 'lower' | 'upper' | 'method'>;

/** Measures each target's figure: exactly if the budget allows, and otherwise from one simulation that they share. */
export async function tryTargets<T extends GameTypes>(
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

/** A game that was cut off could have gone on for any length of time. */
function sampledLength({ lengths, meanSteps, cutOff }: Pick<Simulation, 'lengths' | 'meanSteps' | 'cutOff'>): Reading {
  const moments = new Moments();
  for (const [steps, games] of Object.entries(lengths)) moments.add(Number(steps), games);
  const { lower, upper } = studentInterval(moments, [0, Infinity]);
  return { value: meanSteps, lower, upper: cutOff > 0 ? Infinity : upper, method: 'simulated' };
}
