import type { Json } from 'rollstep';
import type { Point } from 'rollstep/analysis';
import { percent } from './figures.js';
import { bar, csv, table } from './table.js';

export function showSetting(value: Json | undefined): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function pointsTable(points: readonly Point[], subject: string): string {
  const rows = points.map(({ settings, rate, lower, upper, method }) => [
    ...Object.values(settings).map(showSetting),
    percent(rate),
    method === 'exact' ? 'exact' : `simulated, ${percent(lower)} to ${percent(upper)}`,
  ]);
  const lines = table([[...Object.keys(points[0]!.settings), subject, 'method'], ...rows]).split('\n');
  return lines
    .map((line, row) => (row === 0 ? line : `${line}  ${bar(points[row - 1]!.rate, 20)}`.trimEnd()))
    .join('\n');
}

export function pointsCsv(points: readonly Point[]): string {
  const rows = points.map(({ settings, rate, lower, upper, method }) => [
    ...Object.values(settings).map((value) => (typeof value === 'number' ? value : showSetting(value))),
    rate,
    lower,
    upper,
    method,
  ]);
  return csv([[...Object.keys(points[0]!.settings), 'rate', 'lower', 'upper', 'method'], ...rows]);
}
