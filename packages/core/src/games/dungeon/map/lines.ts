// Splits a map file into lines, words and cells, and finds its header. It accepts the separators, quotes and number
// formats that editors and spreadsheets write.

import { MAX_SIDE } from '../grid.js';

/** A line of a map file that is not blank. */
export interface Line {
  /** The line number, counted from 1 with blank lines included. */
  readonly number: number;
  readonly text: string;
}

/** A word of a line, or one cell of a row. An empty cell between two commas has no text. */
export interface Token {
  readonly text: string;
  readonly column: number;
}

/** Returns the lines that hold something other than separators, stopping after `most` lines. */
export function linesOf(text: string, most: number): Line[] {
  const lines: Line[] = [];
  // Remove a byte-order mark at the start, and the Ctrl-Z that ends a DOS file.
  const whole = text
    .replace(/^\ufeff/, '')
    .replace('\x1a', (mark, at: number, all: string) => (all.slice(at + 1).trim() ? mark : ''));
  for (const [index, line] of whole.split(/\r\n|\r|\n/).entries()) {
    if (/[^\s,;"]/.test(line) && lines.push({ number: index + 1, text: line }) === most) break;
  }
  return lines;
}

/** Whether a line is a `#` comment, or the `sep=` hint that some spreadsheets write above a CSV file. */
export function isComment({ text }: Line): boolean {
  return /^[\s"]*(#|sep=.[\s"]*$)/.test(text);
}

/**
 * Whether a line that starts with `#` is not a comment but a row with a bad first cell, such as a spreadsheet's
 * `#REF!`.
 */
export function isRowWithErrorCell(line: Line, width: number): boolean {
  const cells = cellsOf(line);
  return cells.length === width && cells.some(isCell) && cells.every((cell) => isCell(cell) || cell.text[0] === '#');
}

/**
 * Splits a line into words at spaces, quotes, commas and semicolons. Empty cells at either end of the line are ignored.
 */
export function tokensOf({ text }: Line): Token[] {
  const withCommas = text.includes(',') ? split(text, /[^\s,;"][^\s;"]*/g) : [];
  return hasDecimalCommas(text, withCommas) ? withCommas : split(text, /[^\s,;"]+/g);
}

/**
 * Whether a line's commas are decimal commas, which they are if something else separates the numbers: `0,0;1,0` is two
 * cells, and `0,0,1,0` is four.
 */
function hasDecimalCommas(line: string, words: readonly Token[]): boolean {
  if (words.length < 2 || !words.every(({ text }) => text === '' || (isNumber(text) && !text.endsWith(','))))
    return false;
  const filled = words.filter(({ text }) => text !== '');
  const gapAfter = ({ column, text }: Token, next: Token): string =>
    line.slice(column + text.length - 1, next.column - 1);
  if (filled.slice(1).every((word, index) => /[;\t,]/.test(gapAfter(filled[index]!, word)))) return true;
  return words.every(({ text }) => text.includes(',') && wholeOf(text) !== undefined);
}

function split(text: string, words: RegExp): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const word of text.matchAll(words)) {
    const gap = tokens.length > 0 && word.index - end > 1 && /[,;][\s"]*[,;]/.exec(text.slice(end, word.index));
    if (gap) tokens.push({ text: '', column: end + gap.index + 2 });
    tokens.push({ text: word[0], column: word.index + 1 });
    end = word.index + word[0].length;
    if (tokens.length > MAX_SIDE) break;
  }
  return tokens;
}

/**
 * Returns a line's cells: its words, or the characters of its only word. It stops one cell past `MAX_SIDE`, which is
 * enough to refuse the row.
 */
export function cellsOf(line: Line): Token[] {
  const tokens = tokensOf(line);
  const only = tokens.length === 1 && tokens[0];
  if (!only || isDecimal(only.text)) return tokens;
  return Array.from(only.text.slice(0, MAX_SIDE + 1), (text, index) => ({ text, column: only.column + index }));
}

/** How many empty cells stand before a line's first word. */
export function marginOf({ text }: Line): number {
  return /^[\s,;"]*/.exec(text)![0].replace(/[\s"]/g, '').length;
}

/** Returns a cell's value, 0 or 1, even if it is written as `0.0` or `1.000e+00`. Any other token gives `undefined`. */
export function cellValue({ text }: Token): 0 | 1 | undefined {
  const value = text === '0' || text === '1' ? Number(text) : isDecimal(text) && wholeOf(text);
  return value === 0 || value === 1 ? value : undefined;
}

/** Whether a token spells an open cell or a wall. */
export function isCell(token: Token): boolean {
  return cellValue(token) !== undefined;
}

const NUMBER = /^([+-]?)(\d{1,40})(?:[.,](\d{0,60}))?(?:e([+-]?\d{1,3}))?$/i;

/** Whether a word is a number. It may have a decimal point, a decimal comma or an exponent. */
export function isNumber(word: string): boolean {
  return NUMBER.test(word);
}

/** Whether a word is a number written with more than digits, as `1.0` and `1e+00` are and `010` is not. */
function isDecimal(word: string): boolean {
  return /\D/.test(word) && isNumber(word);
}

/**
 * Returns the whole number that a word spells, if it spells one. The digits are checked as text, since a float would
 * round 0.99999999999999999 to 1.
 */
export function wholeOf(word: string): number | undefined {
  const [, sign, units, fraction = '', exponent = 0] = NUMBER.exec(word) ?? [];
  if (units === undefined) return undefined;
  const afterPoint = (units + fraction).slice(Math.max(0, units.length + Number(exponent)));
  return /[1-9]/.test(afterPoint) ? undefined : Number(`${sign}${units}.${fraction}e${exponent}`) || 0;
}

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

/** Finds the header, if there is one above the first row of cells. Any lines above the header are a title. */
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
  // A number with a leading zero on a line of its own, such as "010", is a row of cells and not half of a header.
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

  // The grid does not have the size in the header. A supposed header such as "1 0", or "110" above "101", is then taken
  // as a row if it looks like the rows below.
  const cells = cellsOf(line);
  const isRow =
    width === undefined ? cells.every(isCell) : cells.length === width && (!onOneLine || cells.every(isCell));
  return isRow || (onOneLine && cells.every(isCell) && rows * cols === 0) ? undefined : header;
}
