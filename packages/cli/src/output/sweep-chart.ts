import type { Point } from 'rollstep/analysis';
import { unscaledOf } from 'rollstep/internal';
import { percent } from './figures.js';
import { areScores, formatOf, settingFormatOf } from './points.js';
import { COLOURS, label, PLOT, svgOf, ticksFor, yOf } from './svg.js';

/** The approximate width of one character of a label, and the distance between its lines, in pixels. */
const [CHARACTER, LINE] = [7, 16];

/**
 * Draws a sweep as SVG. The last varied setting runs along the horizontal axis, and each value of the setting before it
 * gets a line.
 */
export function chart(points: readonly Point[], title: string): string {
  const paths = Object.keys(points[0]!.settings);
  const [across, lines] = [paths.at(-1)!, paths.at(-2)];
  const showSetting = settingFormatOf(points);
  const valuesOf = (path: string): string[] => [
    ...new Set(points.map(({ settings }) => showSetting(path, settings[path]))),
  ];

  const ticks = valuesOf(across);
  const places = ticks.every((tick) => Number.isFinite(Number(tick))) ? ticks.map(Number) : [...ticks.keys()];
  const [least, most] = [Math.min(...places), Math.max(...places)];
  const labelled = ticks.filter((_, index) => index % Math.ceil(ticks.length / 14) === 0);
  // A setting that is a list or an object has a long label, so each such value gets a column of its own, and its label
  // is wrapped.
  const hasColumns = points.some(({ settings }) => typeof settings[across] === 'object' && settings[across] !== null);
  const column = PLOT.width / labelled.length;
  const margin = hasColumns ? column / 2 : 16;
  const labels = labelled.map((tick) => ({ tick, rows: hasColumns ? wrapped(tick, column / CHARACTER - 1) : [tick] }));
  const xOf = (tick: string): number =>
    Math.round(
      PLOT.left +
        margin +
        (PLOT.width - 2 * margin) * (most === least ? 0.5 : (places[ticks.indexOf(tick)]! - least) / (most - least)),
    );

  const isScore = areScores(points);
  const levels = isScore
    ? ticksFor(points.flatMap((point) => Object.values(unscaledOf(point))))
    : [0, 0.25, 0.5, 0.75, 1];
  const [show, y] = [formatOf(points), (figure: number): number => yOf(figure, levels)];

  function series(name: string | undefined, index: number): string[] {
    const colour = COLOURS[index % COLOURS.length]!;
    const own = points.filter(({ settings }) => lines === undefined || showSetting(lines, settings[lines]) === name);
    const placed = own
      .map((point) => ({
        ...unscaledOf(point),
        method: point.method,
        x: xOf(showSetting(across, point.settings[across])),
      }))
      .filter(({ mean }) => Number.isFinite(mean))
      .toSorted((a, b) => a.x - b.x);
    return [
      `<g stroke="${colour}" stroke-width="1.5" fill="none">`,
      `<polyline points="${placed.map(({ x, mean }) => `${x},${y(mean)}`).join(' ')}"/>`,
      ...placed.map(({ x, mean, lower, upper, method }) => {
        const whisker =
          method === 'exact'
            ? ''
            : `<path d="M${x - 4} ${y(lower)}h8m-4 0V${y(upper)}m-4 0h8"${Number.isFinite(upper - lower) ? '' : ' stroke-dasharray="2 3"'}/>`;
        return `${whisker}<circle cx="${x}" cy="${y(mean)}" r="3" fill="${method === 'exact' ? colour : '#fff'}"><title>${show(mean)}</title></circle>`;
      }),
      '</g>',
      name === undefined
        ? ''
        : label(PLOT.left + PLOT.width + 12, PLOT.top + 22 + 18 * index, 'start', name, ` fill="${colour}"`),
    ];
  }

  const isOpen = points.some(({ lower, upper }) => !Number.isFinite(upper - lower));
  const frame = {
    title,
    across,
    labels: labels.flatMap(({ tick, rows }) =>
      rows.map((row, at) => label(xOf(tick), PLOT.top + PLOT.height + 20 + LINE * at, 'middle', row)),
    ),
    footnote: `Solid points are exact. Hollow points are simulated, with their 95% intervals${isOpen ? ', dashed if endless' : ''}.`,
    ticks: levels,
    showTick: isScore ? String : (rate: number) => percent(rate, 0),
    right: lines === undefined ? 24 : Math.max(140, ...valuesOf(lines).map((name) => 20 + CHARACTER * name.length)),
    below: 20 + LINE * (Math.max(...labels.map(({ rows }) => rows.length)) - 1),
  };
  if (lines === undefined) return svgOf(frame, series(undefined, 0));
  const legend = label(PLOT.left + PLOT.width + 12, PLOT.top + 4, 'start', lines);
  return svgOf(frame, [legend, ...valuesOf(lines).flatMap(series)]);
}

/** Breaks JSON text after its commas into rows of about `width` characters. */
function wrapped(json: string, width: number): string[] {
  const rows: string[] = [];
  for (const piece of json.split(/(?<=,)/)) {
    if (rows.length > 0 && rows.at(-1)!.length + piece.length <= width) rows[rows.length - 1] += piece;
    else rows.push(piece);
  }
  return rows;
}
