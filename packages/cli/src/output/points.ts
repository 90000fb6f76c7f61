import type { Json } from 'rollstep';
import type { Point } from 'rollstep/analysis';
import { unscaledOf } from 'rollstep/internal';
import { percent, showInterval, showScore } from './figures.js';
import { barTable, type Cell, csv } from './table.js';

export function showSetting(value: Json | undefined): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

type Varied = Pick<Point, 'settings'>;

/** The function that writes these points' settings. A path's text has quotes if two values, such as 1 and "1", would look alike. */
export function settingFormatOf(points: readonly Varied[]): (path: string, value: Json | undefined) => string {
  const kinds = (path: string, show: (value: Json | undefined) => string): number =>
    new Set(points.map(({ settings }) => show(settings[path]))).size;
  const quoted = Object.keys(points[0]!.settings).filter(
    (path) => kinds(path, showSetting) < kinds(path, JSON.stringify),
  );
  return (path, value) => (quoted.includes(path) ? JSON.stringify(value) : showSetting(value));
}

/** Each point's settings as the cells of a row, in which numbers stay numbers. */
export function settingCells(points: readonly Varied[]): Cell[][] {
  const show = settingFormatOf(points);
  return points.map(({ settings }) =>
    Object.entries(settings).map(([path, value]) => (typeof value === 'number' ? value : show(path, value))),
  );
}

/** Whether these points are mean scores, and not chances. */
export function areScores(points: readonly Point[]): boolean {
  return points.some(({ score }) => score !== undefined);
}

/** The function that writes these points' figures: a score as a score, and a chance as a percentage. */
export function formatOf(points: readonly Point[]): (figure: number) => string {
  return areScores(points) ? showScore : percent;
}

export function pointsTable(points: readonly Point[], subject: string): string {
  const show = formatOf(points);
  const cells = settingCells(points);
  const rows = points.map((point, row) => [
    ...cells[row]!.map(String),
    show(unscaledOf(point).mean),
    point.method === 'exact' ? 'exact' : `simulated, ${showInterval(unscaledOf(point), show)}`,
  ]);
  const heading = [...Object.keys(points[0]!.settings), subject, 'method'];
  const means = points.map((point) => unscaledOf(point).mean);
  return barTable([heading, ...rows], areScores(points) ? barsOf(means) : means, 20);
}

/** Bars start at 0, or at the lowest score if that is below it, and the best fills the width. */
function barsOf(scores: readonly number[]): number[] {
  const finite = scores.filter(Number.isFinite);
  const least = finite.reduce((a, b) => Math.min(a, b), 0);
  const most = finite.reduce((a, b) => Math.max(a, b), least);
  return scores.map((score) => Math.max(0, Math.min(1, (score - least) / (most - least || 1))));
}

export function pointsCsv(points: readonly Point[]): string {
  const scored = areScores(points);
  const cells = settingCells(points);
  const rows = points.map((point, row) => {
    const { rate, lower, upper, method } = point;
    const score = unscaledOf(point);
    return [...cells[row]!, rate, lower, upper, method, ...(scored ? [score.mean, score.lower, score.upper] : [])];
  });
  const heading = [...Object.keys(points[0]!.settings), 'rate', 'lower', 'upper', 'method'];
  return csv([[...heading, ...(scored ? ['score', 'scoreLower', 'scoreUpper'] : [])], ...rows]);
}
