import type { Effect } from 'rollstep/analysis';
import { percent, showInterval, showScore } from './figures.js';
import { csv, table } from './table.js';

/** Whether the rates are scores as they are, and not chances or shares of a range. */
export function areUnscaled(effects: readonly Effect[]): boolean {
  const points = effects.flatMap((effect) => effect.points);
  return points.length > 0 && points.every(({ rate, upper, score }) => score?.mean === rate && score.upper === upper);
}

/** What the effects are changes in. */
export function changeIn(subject: string, effects: readonly Effect[]): string {
  const isShare = !areUnscaled(effects) && effects.some(({ points }) => points[0]?.score);
  return `change in ${subject}${isShare ? ', as a share of its range' : ''}`;
}

/** The function that writes these effects, each with its sign. */
export function changeFormatOf(effects: readonly Effect[]): (change: number) => string {
  const show = areUnscaled(effects) ? showScore : percent;
  return (change) => {
    if (Number.isNaN(change)) return 'unknown';
    const size = show(Math.abs(change));
    return size === show(0) ? size : `${change > 0 ? '+' : '-'}${size}`;
  };
}

/** The two values that were compared, or the one that could not be changed. */
export function showStep({ path, value, points }: Effect): string {
  return points.map(({ settings }) => JSON.stringify(settings[path])).join(' to ') || String(value);
}

export function effectsTable(effects: readonly Effect[], subject: string): string {
  const show = changeFormatOf(effects);
  const rows = effects.map((effect) => [
    effect.path,
    showStep(effect),
    show(effect.effect),
    effect.method === 'simulated' ? `simulated, ${showInterval(effect, show)}` : effect.method,
  ]);
  return table([['setting', 'step', changeIn(subject, effects), 'method'], ...rows]);
}

export function effectsCsv(effects: readonly Effect[]): string {
  const rows = effects.map(({ path, value, effect, lower, upper, method, points }) => {
    const ends = [0, 1].map((end) => Number(points[end]?.settings[path]));
    return [path, value, effect, lower, upper, method, ...ends];
  });
  return csv([['path', 'value', 'effect', 'lower', 'upper', 'method', 'from', 'to'], ...rows]);
}
