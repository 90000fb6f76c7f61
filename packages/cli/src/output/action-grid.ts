// A table of best actions as text, and the marks and words that its heat map shares.
import type { ActionTable, TableCell } from './action-table.js';
import { count } from './figures.js';
import { table } from './table.js';
import { harmless } from './terminal.js';

/** How one kind of cell is shown. */
export interface LegendEntry {
  readonly mark: string;
  readonly meaning: string;
}

const WIDTH = 100;
const MOST_NEVER_BEST = 20;

/** Any text as one line of at most so many characters. */
export function clipped(text: string, most: number): string {
  const letters = Array.from(harmless(text.replace(/\s/g, ' ')));
  return letters.length > most ? `${letters.slice(0, most - 3).join('')}...` : letters.join('');
}

/** An entry for each kind of cell in the table. An action's mark is the first free letter of its name, or a number. */
export function legendOf({ actions, cells }: ActionTable): Map<TableCell, LegendEntry> {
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

/** What the table shows, in a line. */
export function headingOf({ rows, columns, where }: ActionTable): string {
  const kept = where.length > 0 ? `, where ${where.join(' and ')}` : '';
  return clipped(`best action by ${rows.name} (rows) and ${columns.name} (columns)${kept}`, 160);
}

/** The actions that are proved worse than another wherever they are legal. */
export function neverBestOf({ neverBest, states }: ActionTable): string {
  const names = neverBest.slice(0, MOST_NEVER_BEST).map(({ name }) => clipped(name, 60));
  if (neverBest.length > names.length) names.push(`and ${count(neverBest.length - names.length)} more`);
  return `Proved never best in ${count(states, 'explored state')}: ${names.join(', ') || 'no action'}.`;
}

/** The grid, in as many blocks of columns as keep its lines short, and its legend. */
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
