// Writes the result of a simulation as text, JSON, CSV or a chart.
import type { Interval, Simulation } from 'rollstep/analysis';
import { createFile } from '../input/files.js';
import { count, percent, showInterval, showScore, warnOfCutOff } from './figures.js';
import { groupsCsv, groupTables, resultCells, resultRows, showGroup, sortedGroups } from './groups.js';
import { COLOURS, label, PLOT, svgOf, ticksFor, tidy, xml, yOf } from './svg.js';
import { csv, histogram, table } from './table.js';
import { print, printJson } from './terminal.js';

/** The flags that choose the output format of a simulation. */
export interface Formats {
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly svg?: string;
}

/** Prints a simulation's result, and writes its chart if `--svg` was given. */
export function reportSimulation(simulation: Simulation, subject: string, formats: Formats): void {
  const title = `${subject}: ${count(simulation.games, 'game')}`;
  const by = Object.keys(simulation.groups).length > 0 ? groupHeading(simulation) : undefined;
  if (formats.json) printJson(simulation);
  else if (!formats.csv) print(`${title}\n\n${tell(simulation, by)}`);
  else if (by !== undefined) print(groupsCsv(simulation));
  else print(csv([['result', 'count', 'rate', 'lower', 'upper'], ...resultCells(simulation)]));
  warnOfCutOff(simulation, 'Mean scores leave them out, and lengths count only the steps that they got to play');
  if (formats.svg !== undefined) createFile(formats.svg, simulationChart(simulation, title, by));
}

function groupHeading({ identity }: Simulation): string {
  const name = identity?.['--group-by'];
  return typeof name === 'string' ? name : 'group';
}

function tell(simulation: Simulation, by: string | undefined): string {
  const { meanScores, scoreIntervals, meanSteps, lengths, measures } = simulation;
  const means = [
    ...(meanScores
      ? [`Mean score: ${meanScores.map((score) => score.toFixed(4)).join(', ')}${aside(scoreIntervals, 4)}`]
      : []),
    `Mean length: ${meanSteps.toFixed(2)} steps`,
    ...Object.entries(measures).map(
      ([name, { mean, min, max, interval }]) =>
        `Mean ${name}: ${mean.toFixed(2)}, from ${min} to ${max}${aside(interval && (min < max || min === 0 || min === 1) ? [interval] : null, 2)}`,
    ),
  ];
  return [
    table([['result', 'games', 'rate', '95% interval'], ...resultRows(simulation)]),
    means.join('\n'),
    by === undefined ? histogram('steps', lengths) : groupTables(simulation, by),
  ].join('\n\n');
}

function aside(intervals: readonly Interval[] | null, decimals: number): string {
  if (!intervals) return '';
  const shown = intervals.map((interval) => showInterval(interval, (end) => showScore(end, decimals)));
  return ` (95% interval${shown.length > 1 ? 's' : ''}: ${shown.join(', ')})`;
}

/**
 * One position on a chart's horizontal axis. It has a point for each seat's mean score, or a single point for a rate.
 */
interface Column {
  readonly name: string;
  readonly games: number;
  readonly points: readonly { readonly mean: number; readonly interval: Interval | undefined }[];
}

const MOST_COLUMNS = 30;
const LONGEST_LABEL = 24;
/** A generous estimate of the width of one character of a label, in pixels. */
const CHARACTER = 7;

/**
 * Draws a simulation as SVG with error bars. It shows each group's mean scores if the run is grouped `by` something,
 * and otherwise each result's rate.
 */
function simulationChart(simulation: Simulation, title: string, by: string | undefined): string {
  const all = by === undefined ? resultColumns(simulation) : groupColumns(simulation);
  const largest = new Set(all.toSorted((a, b) => b.games - a.games).slice(0, MOST_COLUMNS));
  const columns = all.filter((column) => largest.has(column));
  const figures = columns.flatMap(({ points }) =>
    points.flatMap(({ mean, interval }) => (interval ? [mean, interval.lower, interval.upper] : [mean])),
  );
  const ticks = ticksFor(by === undefined ? [0, ...figures] : figures);
  const show = by === undefined ? percent : showScore;
  const slot = PLOT.width / columns.length;
  const middleOf = (column: number): number => PLOT.left + slot * (column + 0.5);

  const marks = columns.flatMap(({ name, games, points }, column) =>
    points.map(({ mean, interval }, seat) => {
      const x = Math.round(
        middleOf(column) + (seat - (points.length - 1) / 2) * Math.min(14, slot / (points.length + 1)),
      );
      const colour = COLOURS[seat % COLOURS.length]!;
      const tip = `${name}, ${count(games, 'game')}: ${show(mean)}${interval ? ` (${showInterval(interval, show)})` : ''}`;
      const dashes = interval && !Number.isFinite(interval.upper - interval.lower) ? ' stroke-dasharray="2 3"' : '';
      const whisker = interval
        ? `<path d="M${x - 5} ${yOf(interval.lower, ticks)}h10m-5 0V${yOf(interval.upper, ticks)}m-5 0h10" fill="none" stroke="${colour}" stroke-width="1.5"${dashes}/>`
        : '';
      return `${whisker}<circle cx="${x}" cy="${yOf(mean, ticks)}" r="3" fill="${colour}"><title>${xml(tip)}</title></circle>`;
    }),
  );
  const seats = by === undefined ? [] : [...(simulation.meanScores ?? []).keys()];
  const legend =
    seats.length < 2
      ? []
      : seats.map((seat) =>
          label(
            PLOT.left + PLOT.width + 12,
            PLOT.top + 4 + 18 * seat,
            'start',
            `seat ${seat}`,
            ` fill="${COLOURS[seat % COLOURS.length]}"`,
          ),
        );
  const footnote = [
    `${by === undefined ? 'Rates' : 'Mean scores'}, with their 95% intervals${figures.every(Number.isFinite) ? '' : ', dashed if endless'}.`,
    'In brackets: the number of games.',
    ...(columns.length < all.length ? [`Only the ${MOST_COLUMNS} largest of ${count(all.length)}.`] : []),
  ].join(' ');
  const showTick = by === undefined ? (rate: number): string => `${tidy(100 * rate)}%` : String;
  const frame = { title, across: by === undefined ? 'result' : `mean score by ${by}`, footnote, ticks, showTick };
  return svgOf({ ...frame, ...labelsOf(columns, middleOf), right: legend.length > 0 ? 80 : 24 }, [...marks, ...legend]);
}

function resultColumns({ games, results, cutOff }: Simulation): Column[] {
  const ended = Object.entries(results).map(([name, row]) => ({
    name,
    games: row.count,
    points: [{ mean: row.rate, interval: row.interval }],
  }));
  const rest = { name: '(cut off)', games: cutOff, points: [{ mean: cutOff / games, interval: undefined }] };
  return cutOff > 0 ? [...ended, rest] : ended;
}

function groupColumns(simulation: Simulation): Column[] {
  return sortedGroups(simulation).map(([name, { games, meanScores, scoreIntervals }]) => ({
    name: showGroup(name),
    games,
    points: (meanScores ?? []).map((mean, seat) => ({ mean, interval: scoreIntervals?.[seat] })),
  }));
}

/**
 * Draws the label of each column, turned upright if the labels do not fit side by side, and reports the room that they
 * need.
 */
function labelsOf(
  columns: readonly Column[],
  middleOf: (column: number) => number,
): { labels: string[]; below: number } {
  const bottom = PLOT.top + PLOT.height;
  const texts = columns.map(({ name, games }) => {
    const characters = Array.from(name);
    const short = characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…` : name;
    return [short, `(${count(games)})`] as const;
  });
  const widthOf = (lines: readonly string[]): number => CHARACTER * Math.max(...lines.map((line) => line.length));
  const fits = widthOf(texts.flat()) < PLOT.width / columns.length - 2;
  const labels = texts.map(([name, size], column) => {
    const x = Math.round(middleOf(column));
    if (fits)
      return (
        label(x, bottom + 20, 'middle', name) + label(x, bottom + 36, 'middle', size, ' font-size="11" fill="#666"')
      );
    return label(
      x,
      bottom + 8,
      'end',
      `${name} ${size}`,
      ` font-size="12" dy="0.35em" transform="rotate(-90 ${x} ${bottom + 8})"`,
    );
  });
  return { labels, below: fits ? 38 : widthOf(texts.map((pair) => pair.join(' '))) + 10 };
}
