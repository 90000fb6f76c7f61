export type Cell = string | number;

/** Rows in columns: the first on the left, the others on the right. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths = rows[0]!.map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column]!.length), 0));
  const line = (row: readonly string[]): string =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]!)))
      .join('  ')
      .trimEnd();
  return rows.map(line).join('\n');
}

/** Rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe, and so stays text. */
export function csv(rows: readonly (readonly Cell[])[]): string {
  function field(cell: Cell): string {
    if (typeof cell === 'number') return String(cell);
    const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
    return /[",;\t\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  return rows.map((row) => row.map(field).join(',')).join('\n');
}

export function bar(share: number, width = 30): string {
  return '#'.repeat(Math.ceil(share * width - 1e-9));
}

/** Counts by whole number, in at most 20 bins. */
export function histogram(title: string, counts: Readonly<Record<number, number>>): string {
  const values = Object.keys(counts).map(Number);
  const least = values[0]!;
  const width = Math.ceil((values.at(-1)! - least + 1) / 20);
  const bins = Array.from({ length: Math.floor((values.at(-1)! - least) / width) + 1 }, () => 0);
  for (const value of values) bins[Math.floor((value - least) / width)]! += counts[value]!;

  const labelOf = (bin: number): string =>
    width === 1 ? `${least + bin}` : `${least + bin * width}-${least + (bin + 1) * width - 1}`;
  const lines = table([
    [title, 'games'],
    ...bins.map((games, bin) => [labelOf(bin), games.toLocaleString('en-US')]),
  ]).split('\n');
  return lines
    .map((line, row) => (row === 0 ? line : `${line}  ${bar(bins[row - 1]! / Math.max(...bins))}`.trimEnd()))
    .join('\n');
}
