import { badOption } from '../../engine/check-option.js';
import type { GameTypes } from '../../engine/game.js';
import { RollstepError } from '../../error.js';
import { type Simulation, Totals } from './summary.js';

/** The result of one run from its parts: counts exactly, means to rounding. Parts that overlap, or are of other runs, throw. */
export function mergeSimulations<T extends GameTypes>(parts: readonly Simulation<T>[]): Simulation<T> {
  const run = parts?.[0]?.run;
  if (typeof run !== 'string') throw badOption('The parts to merge', 'a list of one simulation or more', parts);
  if (parts.some((part) => part.run !== run)) {
    throw new RollstepError(
      'invalid-argument',
      'These simulations are of different runs. Give each part the same game, config, policy, rng, maxSteps and measures.',
    );
  }

  const totals = new Totals();
  for (const { games, cutOff, results, meanScores, lengths, measures } of parts as readonly Simulation[]) {
    for (const [steps, count] of Object.entries(lengths)) totals.addGames(Number(steps), count);
    for (const [result, { count }] of Object.entries(results)) totals.addResult(result, count);
    for (const [name, { mean, min, max }] of Object.entries(measures)) totals.addMeasure(name, mean * games, min, max);
    totals.addScores(meanScores ?? [], games - cutOff);
  }
  return totals.summary(run, joined(parts.flatMap(({ ranges }) => ranges)));
}

function joined(ranges: Simulation['ranges']): Simulation['ranges'] {
  const result: [number, number][] = [];
  for (const [first, end] of [...ranges].sort(([a], [b]) => a - b)) {
    const last = result.at(-1);
    if (last && first < last[1]) {
      throw new RollstepError(
        'invalid-argument',
        `These simulations overlap: game ${first} is in two. Give each part a range of its own with first.`,
      );
    }
    if (last?.[1] === first) last[1] = end;
    else result.push([first, end]);
  }
  return result;
}
