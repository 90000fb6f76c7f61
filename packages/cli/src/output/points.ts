// Writes the points that `sweep`, `tune` and `fit` measured.
import type { Json } from 'rollstep';
import type { Point, Trial } from 'rollstep/analysis';
import { unscaledOf } from 'rollstep/internal';
import { percent, showInterval, showScore } from './figures.js';
import { barTable, type Cell, csv, table } from './table.js';

export function showSetting(value: Json | undefined): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

type Varied = Pick<Point, 'settings'>;

/**
 * Returns a function that writes the value of a varied setting. Strings are quoted if two values, such as 1 and "1",
 * would look alike.
 */
export function settingFormatOf(points: readonly Varied[]): (path: string, value: Json | undefined) => string {
  const kinds = (path: string, show: (value: Json | undefined) => string): number =>
    new Set(points.map(({ settings }) => show(settings[path]))).size;
  const quoted = Object.keys(points[0]!.settings).filter(
    (path) => kinds(path, showSetting) < kinds(path, JSON.stringify),
  );
  return (path, value) => (quoted.includes(path) ? JSON.stringify(value) : showSetting(value));
}

/** Turns each point's settings into the cells of a row. Numbers stay numbers, so that a CSV does not quote them. */
function settingCells(points: readonly Varied[]): Cell[][] {
  const show = settingFormatOf(points);
  return points.map(({ settings }) =>
    Object.entries(settings).map(([path, value]) => (typeof value === 'number' ? value : show(path, value))),
  );
}

/** Whether the points of a sweep measured mean scores, and not chances. */
export function areScores(points: readonly Point[]): boolean {
  return points.some(({ score }) => score !== undefined);
}

/** Returns a function that writes a point's figure: as a plain number for a score, and as a percentage for a chance. */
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

/**
 * Scales scores to bar lengths. Bars start at 0, or at the lowest score if that is negative, and the best score fills
 * the width.
 */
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

const formatOfTarget = (name: string): ((figure: number) => string) =>
  name.startsWith('results.') ? percent : showScore;

/** The name of one of `fit`'s figures, as `--target` spells it. */
export const shortName = (name: string): string => (name === 'meanSteps' ? 'steps' : name.replace(/^results\./, ''));

type Figure = Trial['figures'][number];

/**
 * Writes how far a figure missed its target. That is a percentage of the target, or a plain distance if the target is
 * 0.
 */
const showMiss = ({ name, target, miss }: Figure): string =>
  (target === 0 ? formatOfTarget(name) : percent)(Math.abs(miss));

/** Writes a table of the settings that `fit` tried, each with its figures and its largest miss. */
export function trialsTable(trials: readonly Trial[]): string {
  const cells = settingCells(trials);
  const rows = trials.map(({ figures, method }, row) => [
    ...cells[row]!.map(String),
    ...figures.map(({ name, value }) => formatOfTarget(name)(value)),
    showMiss(figures.reduce((worst, figure) => (Math.abs(figure.miss) > Math.abs(worst.miss) ? figure : worst))),
    method,
  ]);
  const { settings, figures } = trials[0]!;
  return table([
    [...Object.keys(settings), ...figures.map(({ name }) => shortName(name)), 'worst miss', 'method'],
    ...rows,
  ]);
}

/** Writes a table of the targets of `fit`, each with the figure that one trial measured for it. */
export function figuresTable({ figures }: Trial): string {
  const rows = figures.map((figure) => {
    const { name, target, value, method } = figure;
    const show = formatOfTarget(name);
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
