import type { Json } from 'rollstep';
import type { Point } from 'rollstep/analysis';
import { unscaledOf } from 'rollstep/internal';
import { percent, showInterval, showScore } from './figures.js';
import { barTable, csv } from './table.js';

export function showSetting(value: Json | undefined): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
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
  const rows = points.map((point) => [
    ...Object.values(point.settings).map(showSetting),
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
  const rows = points.map((point) => {
    const { settings, rate, lower, upper, method } = point;
    const values = Object.values(settings).map((value) => (typeof value === 'number' ? value : showSetting(value)));
    const score = unscaledOf(point);
    return [...values, rate, lower, upper, method, ...(scored ? [score.mean, score.lower, score.upper] : [])];
  });
  const heading = [...Object.keys(points[0]!.settings), 'rate', 'lower', 'upper', 'method'];
  return csv([[...heading, ...(scored ? ['score', 'scoreLower', 'scoreUpper'] : [])], ...rows]);
}
