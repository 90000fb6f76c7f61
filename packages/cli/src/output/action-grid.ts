// Draws a table of best actions in two forms that share one legend: a grid of letters for the terminal, and an SVG heat
// map.
import type { ActionTable, TableCell } from './action-table.js';
import { count } from './figures.js';
import { COLOURS, label, xml } from './svg.js';
import { table } from './table.js';
import { harmless } from './terminal.js';

/** How one kind of cell in the table of best actions is shown, and what the legend says of it. */
export interface LegendEntry {
  readonly mark: string;
  readonly meaning: string;
}

const WIDTH = 100;
const MOST_NEVER_BEST = 20;

/** Shortens text to one line of at most `most` characters. */
function clipped(text: string, most: number): string {
  const letters = Array.from(harmless(text.replace(/\s/g, ' ')));
  return letters.length > most ? `${letters.slice(0, most - 3).join('')}...` : letters.join('');
}

/**
 * Makes a legend entry for each kind of cell in the table. An action is marked by the first letter of its name that no
 * other action has taken, or else by a number.
 */
function legendOf({ actions, cells }: ActionTable): Map<TableCell, LegendEntry> {
  const legend = new Map<TableCell, LegendEntry>();
  const taken = new Set<string>();
  for (const [index, { name }] of actions.entries()) {
    const mark =
      name
        .toUpperCase()
        .match(/[A-Z]/g)
        ?.find((letter) => !taken.has(letter)) ?? String(index + 1);
    taken.add(mark);
    legend.set(index, { mark, meaning: clipped(name, 60) });
  }
  const used = new Set(cells.flat());
  if (used.has('depends')) legend.set('depends', { mark: '*', meaning: 'other parts of the state decide' });
  if (used.has('unclear')) legend.set('unclear', { mark: '?', meaning: 'actions tie, or the bounds cannot tell' });
  if (used.has(null)) legend.set(null, { mark: '.', meaning: 'no such state was explored' });
  return legend;
}

/** Says in one line which axes and which states the table of best actions covers. */
function headingOf({ rows, columns, where }: ActionTable): string {
  const kept = where.length > 0 ? `, where ${where.join(' and ')}` : '';
  return clipped(`best action by ${rows.name} (rows) and ${columns.name} (columns)${kept}`, 160);
}

/** Lists the actions that are proved worse than another action in every state where they are legal. */
function neverBestOf({ neverBest, states }: ActionTable): string {
  const names = neverBest.slice(0, MOST_NEVER_BEST).map(({ name }) => clipped(name, 60));
  if (neverBest.length > names.length) names.push(`and ${count(neverBest.length - names.length)} more`);
  return `Proved never best in ${count(states, 'explored state')}: ${names.join(', ') || 'no action'}.`;
}

/** Writes the table of best actions as text, with its legend. A wide table is split into blocks of columns. */
export function actionGrid(best: ActionTable): string {
  const legend = legendOf(best);
  const [down, across] = [best.rows, best.columns].map(({ labels }) => labels.map((label) => clipped(label, 30)));
  const widest = (texts: readonly string[]): number => Math.max(...texts.map(({ length }) => length));
  const cellWidth = 2 + widest([...across!, ...Array.from(legend.values(), ({ mark }) => mark)]);
  const each = Math.floor((WIDTH - widest(down!)) / cellWidth);
  const blocks = Array.from({ length: Math.ceil(across!.length / each) }, (_, block) => {
    const part = <Item>(items: readonly Item[]): Item[] => items.slice(block * each, (block + 1) * each);
    const lines = best.cells.flatMap((cells, row) =>
      part(cells).some((cell) => cell !== null)
        ? [[down![row]!, ...part(cells).map((cell) => legend.get(cell)!.mark)]]
        : [],
    );
    return table([['', ...part(across!)], ...lines]);
  });
  const key = Array.from(legend.values(), ({ mark, meaning }) => `${mark}  ${meaning}`).join('\n');
  return [`The ${headingOf(best)}`, ...blocks, key, neverBestOf(best)].join('\n\n');
}

/** The width of one character of a label, and the height of a line, in pixels. */
const [LETTER, LINE] = [8, 22];
const TOP = 48;

/** Picks a cell's colour. The palette's last colour is skipped, because a mark could not be read on black. */
function fillOf(cell: TableCell): string {
  if (typeof cell === 'number') return `fill="${COLOURS[cell % (COLOURS.length - 1)]}" fill-opacity="0.6"`;
  return `fill="${cell === 'depends' ? '#f0e442' : cell === 'unclear' ? '#ccc' : '#fafafa'}"`;
}

/** Draws the table of best actions as a complete SVG heat map. Each cell has its letter as well as its colour. */
export function actionMap(best: ActionTable, id: string): string {
  const legend = legendOf(best);
  const down = best.rows.labels.map((text) => clipped(text, 30));
  const across = best.columns.labels.map((text) => clipped(text, 30));
  const room = (texts: readonly string[]): number => LETTER * Math.max(...texts.map(({ length }) => length));
  const markRoom = room(Array.from(legend.values(), ({ mark }) => mark));
  const side = Math.max(markRoom + 6, Math.min(32, Math.floor(720 / Math.max(down.length, across.length))));
  const isTurned = room(across) > side;
  const left = 44 + room(down);
  const [right, bottom] = [left + side * across.length, TOP + side * down.length];
  const below = bottom + (isTurned ? room(across) + 8 : LINE) + 20;

  function square(x: number, y: number, size: number, cell: TableCell): string {
    const mark = cell === null ? '' : label(x + size / 2, y + size / 2 + 4, 'middle', legend.get(cell)!.mark);
    return `<rect x="${x}" y="${y}" width="${size}" height="${size}" ${fillOf(cell)} stroke="#fff"/>${mark}`;
  }
  function columnLabel(text: string, column: number): string {
    const x = left + side * (column + 0.5);
    return isTurned
      ? label(x + 4, bottom + 6, 'end', text, ` transform="rotate(-90 ${x + 4} ${bottom + 6})"`)
      : label(x, bottom + 16, 'middle', text);
  }
  const keySide = Math.max(18, markRoom + 6);
  const key = Array.from(legend, ([cell, { meaning }], at) => {
    const y = TOP + (keySide + 4) * at;
    return square(right + 20, y, keySide, cell) + label(right + 28 + keySide, y + keySide / 2 + 4, 'start', meaning);
  });
  const [title, footnote] = [`${clipped(id, 40)}: ${headingOf(best)}`, clipped(neverBestOf(best), 160)];
  const meanings = Array.from(legend.values(), ({ meaning }) => meaning);
  const width = Math.max(right + 36 + keySide + room(meanings), 32 + 9 * title.length, 32 + 7 * footnote.length);
  const height = Math.max(below, TOP + (keySide + 4) * legend.size) + 40;
  const middle = (TOP + bottom) / 2;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12" fill="#222" role="img">`,
    `<title>${xml(title)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    label(16, 26, 'start', title, ' font-size="16"'),
    label(22, middle, 'middle', clipped(best.rows.name, 40), ` transform="rotate(-90 22 ${middle})"`),
    label((left + right) / 2, below, 'middle', clipped(best.columns.name, 40)),
    ...down.map((text, row) => label(left - 6, TOP + side * (row + 0.5) + 4, 'end', text)),
    ...across.map(columnLabel),
    ...best.cells.map((cells, row) =>
      cells.map((cell, column) => square(left + side * column, TOP + side * row, side, cell)).join(''),
    ),
    ...key,
    label(16, height - 14, 'start', footnote, ' fill="#666"'),
    '</svg>\n',
  ].join('\n');
}
