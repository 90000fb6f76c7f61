import { cellsOf, isCell, type Line, type Token, tokensOf } from './lines.js';
import { isNumber, wholeOf } from './numbers.js';
import { isColumnNumbers } from './other-formats.js';

/** What is wrong with a cell, and its likely cause. `below` is given for the first line of a file with no header. */
export function badCell(cell: Token, line: Line, below: readonly Line[] | undefined): string {
  return `expected a cell, 0 or 1, and found ${showCell(cell.text)}${hintFor(cell, line, below)}`;
}

function hintFor(cell: Token, line: Line, below: readonly Line[] | undefined): string {
  if (below && isColumnNumbers(line))
    return '. This line numbers the columns; save the grid without row and column numbers';
  if (below && isTitle(line) && below.some((row) => cellsOf(row).every(isCell))) {
    return '. A title needs a header, such as "20 20", below it';
  }
  if (wholeOf(cell.text) === undefined || /^[01]+$/.test(cell.text)) return '';
  return '. If such numbers are tile ids or markers, replace each with 0 (open) or 1 (wall)';
}

function isTitle(line: Line): boolean {
  const cells = cellsOf(line);
  const hasWords = tokensOf(line).some(({ text }) => /\p{L}/u.test(text) && !isNumber(text));
  return hasWords && cells.filter(isCell).length <= cells.length / 2;
}

function showCell(text: string): string {
  if (text === '') return 'an empty cell';
  const shown = text.slice(0, 30).replace(/\p{C}/gu, (unseen) => `\\u{${unseen.codePointAt(0)!.toString(16)}}`);
  return `"${shown}${text.length > 30 ? '…' : ''}"`;
}
