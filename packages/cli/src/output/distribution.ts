import type { Distribution } from 'rollstep/analysis';
import { escapeControls } from 'rollstep/internal';
import { type Bin, binsOf } from './bins.js';
import { percent, showInterval, showScore } from './figures.js';
import { showSetting } from './points.js';
import { quantilesOf } from './quantiles.js';
import { barTable, csv, table } from './table.js';

/** A chance as a percentage, or with an exponent where that would round to nothing. */
export function showChance(chance: number): string {
  return chance > 0 && chance < 5e-7 ? `${(100 * chance).toExponential(1)}%` : percent(chance, 4);
}

/** The bars of a distribution, and last what is missing. */
export function barsWithMissing(distribution: Pick<Distribution, 'values' | 'missing'>): Bin[] {
  const { missing } = distribution;
  return [...binsOf(distribution), ...(missing > 0 ? [{ label: '(missing)', chance: missing, isRest: true }] : [])];
}

/** A histogram, with the mean and quantiles if the values are numbers. */
export function distributionText(distribution: Distribution, heading: readonly [string, string]): string {
  const bins = barsWithMissing(distribution);
  const tallest = Math.max(...bins.map(({ chance }) => chance));
  const rows = bins.map(({ label, chance }) => [escapeControls(label), showChance(chance)]);
  const lengths = bins.map(({ chance }) => Math.round((40 * chance) / tallest) / 40);
  const histogram = barTable([heading, ...rows], lengths, 40);
  const { mean, missing } = distribution;
  const quantiles = quantilesOf(distribution);
  if (mean === null || !quantiles) return histogram;

  const levels = quantiles.map(({ level }) => percent(level, 0));
  const values = quantiles.map((ends) => {
    if (ends.lower === ends.upper) return String(ends.lower);
    return ends.lower === -Infinity && ends.upper === Infinity ? 'unknown' : showInterval(ends, String);
  });
  return [
    histogram,
    `Mean${missing > 0 ? ', without what is missing' : ''}: ${showScore(mean, 6)}`,
    table([
      ['quantile', ...levels],
      [heading[0], ...values],
    ]),
  ].join('\n\n');
}

/** Every value, unbinned, and last what is missing. */
export function distributionCsv({ values, missing }: Distribution): string {
  const rows = values.map(({ value, chance }) => [typeof value === 'number' ? value : showSetting(value), chance]);
  return csv([['value', 'chance'], ...rows, ...(missing > 0 ? [['(missing)', missing]] : [])]);
}
