import type { Interval, Simulation } from 'rollstep/analysis';
import { createFile } from '../input/files.js';
import { count, showInterval, showScore, warnOfCutOff } from './figures.js';
import { groupsCsv, groupTables, resultCells, resultRows } from './groups.js';
import { simulationChart } from './simulation-chart.js';
import { csv, histogram, table } from './table.js';
import { print, printJson } from './terminal.js';

/** The flags that say how a simulation is written. */
export interface Formats {
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly svg?: string;
}

/** Prints a simulation, and draws it if asked. */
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
