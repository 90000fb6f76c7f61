// Writes an exact distribution as a histogram or as CSV, with its bins and quantiles.
import type { Bounds, Distribution } from 'rollstep/analysis';
import { escapeControls } from 'rollstep/internal';
import { count, percent, showInterval, showScore } from './figures.js';
import { showSetting } from './points.js';
import { roundStep, tidy } from './svg.js';
import { barTable, csv, table } from './table.js';

/** Writes a chance as a percentage, or in exponent form if the percentage would round to zero. */
export function showChance(chance: number): string {
  return chance > 0 && chance < 5e-7 ? `${(100 * chance).toExponential(1)}%` : percent(chance, 4);
}

/**
 * Makes the bars of a distribution's histogram, with a last bar for the chance that the solver could not account for.
 */
export function barsWithMissing(distribution: Pick<Distribution, 'values' | 'missing'>): Bin[] {
  const { missing } = distribution;
  return [...binsOf(distribution), ...(missing > 0 ? [{ label: '(missing)', chance: missing, isRest: true }] : [])];
}

/** Writes a distribution as a text histogram, with the mean and quantiles if its values are numbers. */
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

/** Writes a distribution as CSV, with a row for every value and a last row for the chance that is not accounted for. */
export function distributionCsv({ values, missing }: Distribution): string {
  const rows = values.map(({ value, chance }) => [typeof value === 'number' ? value : showSetting(value), chance]);
  return csv([['value', 'chance'], ...rows, ...(missing > 0 ? [['(missing)', missing]] : [])]);
}

/** One bar of a histogram. `isRest` marks a bar that gathers the values which the other bars leave out. */
export interface Bin {
  readonly label: string;
  readonly chance: number;
  readonly isRest?: boolean;
}

/** One numeric value of a distribution, with its chance. */
export interface Weighted {
  readonly value: number;
  readonly chance: number;
}

/** A distribution with at most this many values gets one bar for each value. */
const MOST_BARS = 50;
const MOST_BINS = 40;
/**
 * In a distribution with too many numbers to draw, each tail that holds less than this chance is gathered into one bar.
 */
const TAIL = 1e-4;

const sumOf = (values: readonly { chance: number }[]): number => values.reduce((sum, { chance }) => sum + chance, 0);

/** Returns a distribution's values if all of them are numbers, and nothing if any is not or there are none. */
export function numbersOf({ values }: Pick<Distribution, 'values'>): readonly Weighted[] | undefined {
  return values.length > 0 && values.every(({ value }) => typeof value === 'number')
    ? (values as Weighted[])
    : undefined;
}

/**
 * Groups a distribution's values into few enough bars to read. The bars' chances and the distribution's `missing` sum
 * to 1.
 */
function binsOf(distribution: Pick<Distribution, 'values'>): Bin[] {
  const numbers = numbersOf(distribution);
  if (numbers) return numbers.length <= MOST_BARS ? oneEach(numbers) : withTailsCut(numbers);
  const texts = distribution.values.map(({ value }) => showSetting(value));
  // Strings are quoted if two labels would otherwise look alike, as the text "1" and the number 1 do.
  const isClear = new Set(texts).size === texts.length && !texts.includes('');
  const bins = distribution.values.map(({ value, chance }, at) => ({
    label: isClear ? texts[at]! : JSON.stringify(value),
    chance,
  }));
  if (bins.length <= MOST_BARS) return bins;
  const rest = bins.sort((a, b) => b.chance - a.chance).splice(MOST_BINS);
  return [...bins, { label: `(${count(rest.length)} others)`, chance: sumOf(rest), isRest: true }];
}

/** Makes one bar for each number. Among whole numbers, one that never occurs gets an empty bar, so that gaps show. */
function oneEach(numbers: readonly Weighted[]): Bin[] {
  const [least, most] = [numbers[0]!.value, numbers.at(-1)!.value];
  const isRun = numbers.every(({ value }) => Number.isSafeInteger(value)) && most - least < 1.5 * numbers.length;
  const chances = new Map(numbers.map(({ value, chance }) => [value, chance]));
  const values = isRun ? Array.from({ length: most - least + 1 }, (_, at) => least + at) : [...chances.keys()];
  return values.map((value) => ({ label: String(value), chance: chances.get(value) ?? 0 }));
}

function withTailsCut(numbers: readonly Weighted[]): Bin[] {
  const tail = TAIL * sumOf(numbers);
  function endOfTail(from: readonly Weighted[]): number {
    let sum = 0;
    return from.find(({ chance }) => (sum += chance) >= tail)!.value;
  }
  const [least, most] = [endOfTail(numbers), endOfTail(numbers.toReversed())];
  const areWhole = numbers.every(({ value }) => Number.isInteger(value));
  const span = Math.max(most - least, 1e-12 * Math.abs(most)) || 1;
  const width = roundStep(Math.max(span / MOST_BINS, areWhole ? 1 : 0));
  const binOf = (value: number): number => Math.floor(tidy(value / width));
  const [first, last] = [binOf(least), binOf(most)];
  const edge = (bin: number): number => tidy(bin * width);
  function labelOf(bin: number): string {
    if (!areWhole) return `${edge(bin)} to <${edge(bin + 1)}`;
    return width === 1 ? `${bin}` : `${edge(bin)} to ${edge(bin + 1) - 1}`;
  }

  const chances = Array<number>(last - first + 3).fill(0);
  for (const { value, chance } of numbers)
    chances[Math.max(-1, Math.min(last + 1, binOf(value)) - first) + 1]! += chance;
  const [below, above] = [chances.shift()!, chances.pop()!];
  return [
    ...(below > 0 ? [{ label: `under ${edge(first)}`, chance: below, isRest: true }] : []),
    ...chances.map((chance, at) => ({ label: labelOf(first + at), chance })),
    ...(above > 0 ? [{ label: `${edge(last + 1)} or more`, chance: above, isRest: true }] : []),
  ];
}

/** Bounds on a quantile: the smallest value such that the game ends at or below it with the chance `level`. */
export interface Quantile extends Bounds {
  readonly level: number;
}

const LEVELS = [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99];
/** A sum of chances counts as reaching a quantile's level if it falls short by no more than this rounding error. */
const ROUNDING = 1e-12;

/**
 * Computes bounds on the quantiles of a numeric distribution. The bounds hold whatever values the missing chance
 * belongs to.
 */
export function quantilesOf(distribution: Distribution): Quantile[] | null {
  const numbers = numbersOf(distribution);
  if (!numbers) return null;
  const reaching = (level: number): number => {
    if (level <= ROUNDING) return -Infinity;
    let sum = 0;
    return numbers.find(({ chance }) => (sum += chance) >= level - ROUNDING)?.value ?? Infinity;
  };
  return LEVELS.map((level) => ({ level, lower: reaching(level - distribution.missing), upper: reaching(level) }));
}
