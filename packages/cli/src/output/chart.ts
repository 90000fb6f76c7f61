import type { Point } from 'rollstep/analysis';
import { escapeCharacter } from 'rollstep/internal';
import { percent } from './figures.js';
import { showSetting } from './points.js';
import { harmless } from './terminal.js';

const PLOT = { left: 64, top: 48, width: 560, height: 300 };

/** Okabe and Ito's colours, which most colour-blind people can tell apart. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];

/** What XML 1.0 forbids, even as a character reference. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const xml = (text: string): string =>
  harmless(text)
    .replace(NOT_XML, escapeCharacter)
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
const label = (x: number, y: number, anchor: string, text: string, more = ''): string =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}"${more}>${xml(text)}</text>`;
const yOf = (rate: number): number => Math.round(10 * (PLOT.top + PLOT.height * (1 - rate))) / 10;

/** A sweep as SVG: the last path runs along the bottom, and each value of the one before has a line. */
export function chart(points: readonly Point[], title: string): string {
  const paths = Object.keys(points[0]!.settings);
  const [across, lines] = [paths.at(-1)!, paths.at(-2)];
  const valuesOf = (path: string): string[] => [...new Set(points.map(({ settings }) => showSetting(settings[path])))];

  const ticks = valuesOf(across);
  const places = ticks.every((tick) => Number.isFinite(Number(tick))) ? ticks.map(Number) : [...ticks.keys()];
  const [least, most] = [Math.min(...places), Math.max(...places)];
  const xOf = (tick: string): number =>
    Math.round(
      PLOT.left +
        16 +
        (PLOT.width - 32) * (most === least ? 0.5 : (places[ticks.indexOf(tick)]! - least) / (most - least)),
    );

  function series(name: string | undefined, index: number): string[] {
    const colour = COLOURS[index % COLOURS.length]!;
    const own = points.filter(({ settings }) => lines === undefined || showSetting(settings[lines]) === name);
    const placed = own
      .map((point) => ({ ...point, x: xOf(showSetting(point.settings[across])) }))
      .toSorted((a, b) => a.x - b.x);
    return [
      `<g stroke="${colour}" stroke-width="1.5" fill="none">`,
      `<polyline points="${placed.map(({ x, rate }) => `${x},${yOf(rate)}`).join(' ')}"/>`,
      ...placed.map(({ x, rate, lower, upper, method }) => {
        const whisker = method === 'exact' ? '' : `<path d="M${x - 4} ${yOf(lower)}h8m-4 0V${yOf(upper)}m-4 0h8"/>`;
        return `${whisker}<circle cx="${x}" cy="${yOf(rate)}" r="3" fill="${method === 'exact' ? colour : '#fff'}"><title>${percent(rate)}</title></circle>`;
      }),
      '</g>',
      name === undefined
        ? ''
        : label(PLOT.left + PLOT.width + 12, PLOT.top + 22 + 18 * index, 'start', name, ` fill="${colour}"`),
    ];
  }

  const [width, bottom] = [PLOT.left + PLOT.width + (lines === undefined ? 24 : 140), PLOT.top + PLOT.height];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${bottom + 72}" font-family="sans-serif" font-size="13" fill="#222" role="img">`,
    `<title>${xml(title)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    label(PLOT.left, 26, 'start', title, ' font-size="16"'),
    ...[0, 0.25, 0.5, 0.75, 1].map(
      (rate) =>
        `<path d="M${PLOT.left} ${yOf(rate)}h${PLOT.width}" stroke="#ddd"/>${label(PLOT.left - 8, yOf(rate) + 4, 'end', percent(rate, 0))}`,
    ),
    ...ticks
      .filter((_, index) => index % Math.ceil(ticks.length / 14) === 0)
      .map((tick) => label(xOf(tick), bottom + 20, 'middle', tick)),
    label(PLOT.left + PLOT.width / 2, bottom + 40, 'middle', across),
    label(
      PLOT.left,
      bottom + 62,
      'start',
      'Solid points are exact. Hollow points are simulated, with their 95% intervals.',
      ' fill="#666" font-size="11"',
    ),
    ...(lines === undefined
      ? series(undefined, 0)
      : [label(PLOT.left + PLOT.width + 12, PLOT.top + 4, 'start', lines), ...valuesOf(lines).flatMap(series)]),
    '</svg>\n',
  ]
    .filter(Boolean)
    .join('\n');
}
