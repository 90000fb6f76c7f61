// Writes the tables of a simulation whose games are grouped with `--group-by`.
import type { Interval, Simulation } from 'rollstep/analysis';
import { count, percent, showInterval, showScore } from './figures.js';
import { type Cell, csv, table } from './table.js';

/** The results of a set of simulated games, which is either a whole run or one of its groups. */
export type Group = Simulation['groups'][string];

const BAR_WIDTH = 25;
const collator = new Intl.Collator('en', { numeric: true });

/** Sorts a simulation's groups by name, with numbers first in order of size, and then text. */
export function sortedGroups({ groups }: Simulation): [string, Group][] {
  const numberIn = (name: string): number => (String(Number(name)) === name ? Number(name) : Infinity);
  return Object.entries(groups).sort(([a], [b]) => numberIn(a) - numberIn(b) || collator.compare(a, b));
}

/** Writes a group's name so that it takes one line and is never blank. */
export function showGroup(name: string): string {
  return name.trim() === '' || /[\t\n]/.test(name) ? JSON.stringify(name) : name;
}

/** Makes a table row for each result of a group, with its number of games, its rate and the rate's interval. */
export function resultRows({ games, results, cutOff }: Group): string[][] {
  const rows = Object.entries(results).map(([result, row]) => [
    result,
    count(row.count),
    percent(row.rate),
    showInterval(row.interval, percent),
  ]);
  return cutOff > 0 ? [...rows, ['(cut off)', count(cutOff), percent(cutOff / games), '']] : rows;
}

/** Makes a CSV row for each result of a group, with its number of games, its rate and the rate's interval. */
export function resultCells({ games, results, cutOff }: Group): Cell[][] {
  const rows = Object.entries(results).map(([result, { count: times, rate, interval }]) => [
    result,
    times,
    rate,
    interval.lower,
    interval.upper,
  ]);
  return cutOff > 0 ? [...rows, ['(cut off)', cutOff, cutOff / games, '', '']] : rows;
}

/** Writes two tables for a grouped simulation: each group's mean scores with error bars, and each group's results. */
export function groupTables(simulation: Simulation, by: string): string {
  const groups = sortedGroups(simulation);
  const seats = [...(simulation.meanScores ?? [0]).keys()];
  const bar = errorBars(groups.flatMap(([, group]) => group.scoreIntervals ?? []));
  const ifSeats = (cell: string): string[] => (seats.length > 1 ? [cell] : []);
  const scores = seats.flatMap((seat) =>
    groups.map(([name, { games, meanScores, scoreIntervals }]) => {
      const [mean, interval] = [meanScores?.[seat], scoreIntervals?.[seat]];
      const figures =
        mean === undefined || !interval
          ? ['', '', '']
          : [showScore(mean), showInterval(interval, showScore), bar(mean, interval)];
      return [showGroup(name), ...ifSeats(String(seat)), count(games), ...figures];
    }),
  );
  const results = groups.flatMap(([name, group]) => resultRows(group).map((row) => [showGroup(name), ...row]));
  return [
    table([[by, ...ifSeats('seat'), 'games', 'mean score', '95% interval', ''], ...scores]),
    table([[by, 'result', 'games', 'rate', '95% interval'], ...results]),
  ].join('\n\n');
}

/**
 * Returns a function that draws an error bar such as `--o--`, on a scale that holds every finite end of the given
 * intervals.
 */
function errorBars(intervals: readonly Interval[]): (mean: number, interval: Interval) => string {
  const ends = intervals.flatMap(({ lower, upper }) => [lower, upper]).filter(Number.isFinite);
  const least = ends.reduce((a, b) => Math.min(a, b), Infinity);
  const most = ends.reduce((a, b) => Math.max(a, b), -Infinity);
  const columnOf = (value: number): number => Math.round(((BAR_WIDTH - 1) * (value - least)) / (most - least || 1));
  return (mean, { lower, upper }) => {
    if (!Number.isFinite(upper - lower)) return '';
    const [from, at, to] = [columnOf(lower), columnOf(mean), columnOf(upper)];
    return Array.from({ length: BAR_WIDTH }, (_, column) =>
      column === at ? 'o' : column >= from && column <= to ? '-' : ' ',
    ).join('');
  };
}

/**
 * Writes a grouped simulation as CSV, with a row for each result of each group and the group's mean scores beside it.
 */
export function groupsCsv(simulation: Simulation): string {
  const seats = [...(simulation.meanScores ?? []).keys()];
  const rows = sortedGroups(simulation).flatMap(([name, group]) => {
    const { games, meanScores, scoreIntervals } = group;
    const scores = seats.flatMap((seat) => [
      meanScores?.[seat] ?? '',
      scoreIntervals?.[seat]?.lower ?? '',
      scoreIntervals?.[seat]?.upper ?? '',
    ]);
    const cell = Number.isFinite(Number(name)) && String(Number(name)) === name ? Number(name) : name;
    return resultCells(group).map((row) => [cell, games, ...row, ...scores]);
  });
  const scoreHeadings = seats.flatMap((seat) => [`score${seat}`, `score${seat}Lower`, `score${seat}Upper`]);
  return csv([['group', 'games', 'result', 'count', 'rate', 'lower', 'upper', ...scoreHeadings], ...rows]);
}
