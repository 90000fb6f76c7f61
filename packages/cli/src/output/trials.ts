import type { Trial } from 'rollstep/analysis';
import { percent, showInterval, showScore } from './figures.js';
import { settingCells } from './points.js';
import { csv, table } from './table.js';

const formatOf = (name: string): ((figure: number) => string) => (name.startsWith('results.') ? percent : showScore);
const shortName = (name: string): string => (name === 'meanSteps' ? 'steps' : name.replace(/^results\./, ''));

type Figure = Trial['figures'][number];

/** A miss is a share of its target, but from a target of 0 it is a distance, in the figure's own units. */
const showMiss = ({ name, target, miss }: Figure): string => (target === 0 ? formatOf(name) : percent)(Math.abs(miss));

/** A row for each trial, with its figures and its largest miss. */
export function trialsTable(trials: readonly Trial[]): string {
  const cells = settingCells(trials);
  const rows = trials.map(({ figures, method }, row) => [
    ...cells[row]!.map(String),
    ...figures.map(({ name, value }) => formatOf(name)(value)),
    showMiss(figures.reduce((worst, figure) => (Math.abs(figure.miss) > Math.abs(worst.miss) ? figure : worst))),
    method,
  ]);
  const { settings, figures } = trials[0]!;
  return table([
    [...Object.keys(settings), ...figures.map(({ name }) => shortName(name)), 'worst miss', 'method'],
    ...rows,
  ]);
}

/** A row for each target of one trial. */
export function figuresTable({ figures }: Trial): string {
  const rows = figures.map((figure) => {
    const { name, target, value, method } = figure;
    const show = formatOf(name);
    const how = method === 'exact' ? method : `simulated, ${showInterval(figure, show)}`;
    return [shortName(name), show(target), show(value), showMiss(figure), how];
  });
  return table([['figure', 'target', 'found', 'miss', 'method'], ...rows]);
}

export function trialsCsv(trials: readonly Trial[]): string {
  const cells = settingCells(trials);
  const rows = trials.map(({ figures, loss, method }, row) => [
    ...cells[row]!,
    ...figures.flatMap(({ value, lower, upper, miss }) => [value, lower, upper, miss]),
    loss,
    method,
  ]);
  const { settings, figures } = trials[0]!;
  const columns = figures.flatMap(({ name }) => [name, `${name}.lower`, `${name}.upper`, `${name}.miss`]);
  return csv([[...Object.keys(settings), ...columns, 'loss', 'method'], ...rows]);
}
