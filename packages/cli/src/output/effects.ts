// Writes the result of `rollstep sensitivity`: how much each setting moves the figure.
import type { Effect } from 'rollstep/analysis';
import { percent, showInterval, showScore } from './figures.js';
import { COLOURS, label, PLOT, ticksFor, tidy, xml } from './svg.js';
import { csv, table } from './table.js';

/** Whether a sensitivity analysis measured raw scores, and not chances or shares of the score range. */
function areUnscaled(effects: readonly Effect[]): boolean {
  const points = effects.flatMap((effect) => effect.points);
  return points.length > 0 && points.every(({ rate, upper, score }) => score?.mean === rate && score.upper === upper);
}

/** Names the quantity that the effects are changes in, for a heading. */
function changeIn(subject: string, effects: readonly Effect[]): string {
  const isShare = !areUnscaled(effects) && effects.some(({ points }) => points[0]?.score);
  return `change in ${subject}${isShare ? ', as a share of its range' : ''}`;
}

/** Returns a function that writes an effect with its sign, in the unit that suits this list of effects. */
function changeFormatOf(effects: readonly Effect[]): (change: number) => string {
  const show = areUnscaled(effects) ? showScore : percent;
  return (change) => {
    if (Number.isNaN(change)) return 'unknown';
    const size = show(Math.abs(change));
    return size === show(0) ? size : `${change > 0 ? '+' : '-'}${size}`;
  };
}

/** Writes the two values of a setting that were compared, or its only value if the setting could not be changed. */
function showStep({ path, value, points }: Effect): string {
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

const ROW = 24;
/** A generous estimate of the width of one character of a label, in pixels. */
const CHARACTER = 7.5;

/** Draws the effects as SVG. Each setting gets a bar from zero, with a line for its interval if it was simulated. */
export function effectChart(effects: readonly Effect[], title: string, subject: string): string {
  const names = effects.map((effect) => `${effect.path}: ${showStep(effect)}`);
  const left = 24 + CHARACTER * names.reduce((longest, name) => Math.max(longest, name.length), 0);
  const [right, bottom] = [left + PLOT.width, PLOT.top + ROW * effects.length];
  const ends = effects.flatMap(({ method, effect, lower, upper }) =>
    method === 'exact' ? [effect] : [effect, lower, upper],
  );
  const ticks = ticksFor([0, ...ends]);
  const show = changeFormatOf(effects);
  function xOf(value: number): number {
    const share = Math.max(0, Math.min(1, (value - ticks[0]!) / (ticks.at(-1)! - ticks[0]!)));
    return Math.round(left + PLOT.width * share);
  }

  const grid = ticks.flatMap((tick) => [
    `<path d="M${xOf(tick)} ${PLOT.top}V${bottom}" stroke="${tick === 0 ? '#222' : '#ddd'}"/>`,
    label(xOf(tick), bottom + 18, 'middle', areUnscaled(effects) ? String(tick) : `${tidy(100 * tick)}%`),
  ]);
  const rows = effects.flatMap(({ effect, lower, upper, method }, row) => {
    const y = PLOT.top + ROW * (row + 0.5);
    const words = [label(left - 10, y + 4, 'end', names[row]!), label(right + 80, y + 4, 'end', show(effect))];
    if (Number.isNaN(effect)) return words;
    const bar = `<path d="M${xOf(0)} ${y}H${xOf(effect)}" stroke="${COLOURS[effect > 0 ? 0 : 1]}" stroke-width="16"/>`;
    const interval = `<path d="M${xOf(lower)} ${y - 4}v8m0 -4H${xOf(upper)}m0 -4v8" stroke="#222" fill="none"/>`;
    return [...words, bar, ...(method === 'simulated' ? [interval] : [])];
  });
  const isSimulated = effects.some(({ method }) => method === 'simulated');
  const footnote = isSimulated
    ? 'A line is the 95% interval of a simulated effect. A bar without one is exact.'
    : 'Every bar is exact.';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${right + 96}" height="${bottom + 72}" font-family="sans-serif" font-size="13" fill="#222" role="img">`,
    `<title>${xml(title)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    label(16, 26, 'start', title, ' font-size="16"'),
    ...grid,
    ...rows,
    label(left + PLOT.width / 2, bottom + 40, 'middle', changeIn(subject, effects)),
    label(16, bottom + 62, 'start', footnote, ' fill="#666" font-size="11"'),
    '</svg>\n',
  ].join('\n');
}
