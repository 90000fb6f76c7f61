import type { Interval, Simulation } from 'rollstep/analysis';
import { count, percent, showInterval, showScore } from './figures.js';
import { type Cell, csv, table } from './table.js';

/** How some games ended: a whole run, or one of its groups. */
export type Group = Simulation['groups'][string];

const BAR_WIDTH = 25;
const collator = new Intl.Collator('en', { numeric: true });

/** The groups in a reader's order: numbers by size, and then text. */
export function sortedGroups({ groups }: Simulation): [string, Group][] {
  const numberIn = (name: string): number => (String(Number(name)) === name ? Number(name) : Infinity);
  return Object.entries(groups).sort(([a], [b]) => numberIn(a) - numberIn(b) || collator.compare(a, b));
}

/** A group's name on one line, and never blank. */
export function showGroup(name: string): string {
  return name.trim() === '' || /[\t\n]/.test(name) ? JSON.stringify(name) : name;
}

/** A row for each result: its games, rate and interval. */
export function resultRows({ games, results, cutOff }: Group): string[][] {
  const rows = Object.entries(results).map(([result, row]) => [
    result,
    count(row.count),
    percent(row.rate),
    showInterval(row.interval, percent),
  ]);
  return cutOff > 0 ? [...rows, ['(cut off)', count(cutOff), percent(cutOff / games), '']] : rows;
}

/** The same for CSV. */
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

/** Two tables: each group's mean scores with error bars, and its results. */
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

/** Draws `--o--` on a scale that holds every finite end of these intervals. */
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

/** A row for each result of each group, with the group's mean scores beside it. */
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
