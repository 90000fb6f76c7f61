import { cellsOf, isCell, type Line, tokensOf } from './lines.js';
import { wholeOf } from './numbers.js';

/** The line of a map file that gives the map's size. */
export interface Header {
  readonly line: Line;
  readonly rows: number;
  readonly cols: number;
  /** Whether the file gave the number of columns first. */
  readonly widthFirst: boolean;
  /** The lines below the header. */
  readonly body: readonly Line[];
}

/** The header, if one stands above the first row of cells. Whatever stands above the header is a title. */
export function findHeader(lines: readonly Line[]): Header | undefined {
  for (const [index, line] of lines.entries()) {
    const header = headerAt(lines.slice(index));
    if (header || cellsOf(line).every(isCell)) return header;
  }
  return undefined;
}

function headerAt(lines: readonly Line[]): Header | undefined {
  const line = lines[0]!;
  const onOneLine = tokensOf(line).length === 2;
  const words = lines.slice(0, onOneLine ? 1 : 2).flatMap(tokensOf);
  if (words.length !== 2) return undefined;
  // On a line of its own, "010" is a row.
  const [first, second] = words.map(({ text }) =>
    (onOneLine ? /^\d/ : /^[1-9]/).test(text) ? wholeOf(text) : undefined,
  );
  if (first === undefined || second === undefined) return undefined;

  const body = lines.slice(onOneLine ? 1 : 2);
  const width = body[0] && cellsOf(body[0]).length;
  const widthFirst = width === first && width !== second;
  const [rows, cols] = widthFirst ? [second, first] : [first, second];
  const header = { line, rows, cols, widthFirst, body };
  if (body.length === rows && width === cols) return header;

  // The grid does not fit. "1 0", or "110" above "101", is then a row if it looks like the rows below.
  const cells = cellsOf(line);
  const isRow =
    width === undefined ? cells.every(isCell) : cells.length === width && (!onOneLine || cells.every(isCell));
  return isRow || (onOneLine && cells.every(isCell) && rows * cols === 0) ? undefined : header;
}
