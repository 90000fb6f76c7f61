import type { Json } from 'rollstep';
import type { Point } from 'rollstep/analysis';
import { percent } from './figures.js';
import { barTable, csv } from './table.js';

export function showSetting(value: Json | undefined): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function pointsTable(points: readonly Point[], subject: string): string {
  const rows = points.map(({ settings, rate, lower, upper, method }) => [
    ...Object.values(settings).map(showSetting),
    percent(rate),
    method === 'exact' ? 'exact' : `simulated, ${percent(lower)} to ${percent(upper)}`,
  ]);
  const heading = [...Object.keys(points[0]!.settings), subject, 'method'];
  return barTable(
    [heading, ...rows],
    points.map(({ rate }) => rate),
    20,
  );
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
