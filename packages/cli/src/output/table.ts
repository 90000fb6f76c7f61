// Lays out rows as aligned text or as CSV.
import { count } from './figures.js';

export type Cell = string | number;

export function table(rows: readonly (readonly string[])[]): string {
  return aligned(rows).join('\n');
}

/** Pads rows into columns. The first column is aligned left, and the others right. */
function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]!.map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column]!.length), 0));
  const line = (row: readonly string[]): string =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]!)))
      .join('  ')
      .trimEnd();
  return rows.map(line);
}

/**
 * Writes rows as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe, and an infinite number
 * is left blank.
 */
export function csv(rows: readonly (readonly Cell[])[]): string {
  function field(cell: Cell): string {
    if (typeof cell === 'number') return Number.isFinite(cell) ? String(cell) : '';
    const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
    return /[",;\t\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  return rows.map((row) => row.map(field).join(',')).join('\n');
}

/** Writes a table with a bar after each row below the heading. A share of 1 gives a bar of `width` characters. */
export function barTable(rows: readonly (readonly string[])[], shares: readonly number[], width: number): string {
  const bars = ['', ...shares.map((share) => '#'.repeat(Math.ceil(share * width - 1e-9)))];
  return aligned(rows)
    .map((line, row) => `${line}  ${bars[row]}`.trimEnd())
    .join('\n');
}

/** Writes a text histogram of counts that are keyed by whole numbers, in at most 20 bins. */
export function histogram(title: string, counts: Readonly<Record<number, number>>): string {
  const values = Object.keys(counts).map(Number);
  const least = values[0]!;
  const width = Math.ceil((values.at(-1)! - least + 1) / 20);
  const bins = Array.from({ length: Math.floor((values.at(-1)! - least) / width) + 1 }, () => 0);
  for (const value of values) bins[Math.floor((value - least) / width)]! += counts[value]!;

  const labelOf = (bin: number): string =>
    width === 1 ? `${least + bin}` : `${least + bin * width}-${least + (bin + 1) * width - 1}`;
  const tallest = Math.max(...bins);
  const rows = bins.map((games, bin) => [labelOf(bin), count(games)]);
  return barTable(
    [[title, 'games'], ...rows],
    bins.map((games) => games / tallest),
    30,
  );
}
