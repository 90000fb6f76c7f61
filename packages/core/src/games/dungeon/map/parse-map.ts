// Reads the text of a map file into a grid, or reports the line, column and cause of the first problem.

import { MAX_SIDE } from '../grid.js';
import {
  cellsOf,
  cellValue,
  findHeader,
  type Header,
  isCell,
  isComment,
  isNumber,
  isRowWithErrorCell,
  type Line,
  linesOf,
  marginOf,
  type Token,
  tokensOf,
  wholeOf,
} from './lines.js';
import { diagnose, isColumnNumbers } from './other-formats.js';

/** Why a map file was refused. Lines and columns count from 1, and the message repeats them. */
export interface MapError {
  readonly code:
    | 'no-grid'
    | 'bad-cell'
    | 'short-row'
    | 'long-row'
    | 'missing-rows'
    | 'extra-rows'
    | 'after-grid'
    | 'too-large';
  readonly message: string;
  readonly line?: number;
  readonly column?: number;
}

/** A map ready for the dungeon's config, or why there is none. */
export type ParsedMap =
  | { readonly ok: true; readonly map: (0 | 1)[][]; readonly warnings: readonly string[] }
  | { readonly ok: false; readonly error: MapError };

/** The longest file accepted. It leaves room for the largest map with every cell quoted and padded. */
const MAX_CHARACTERS = 10_000_000;
const MAX_LINES = 2 * MAX_SIDE;
const LIMIT = `a map has at most ${MAX_SIDE} rows and ${MAX_SIDE} columns`;

/**
 * Reads the text of a map file, as an editor or a spreadsheet saves it. Nothing is dropped or padded silently.
 *
 * @example
 * ```ts
 * import { parseMap } from 'rollstep/dungeon';
 *
 * console.log(JSON.stringify(parseMap('2 3\n0 0 1\n1 0 0').map)); // [[0,0,1],[1,0,0]]
 * console.log(parseMap('2 3\n0 0 1\n1 0').error.code); // short-row
 * ```
 */
export function parseMap(text: string): ParsedMap {
  if (typeof text !== 'string')
    return refuse('no-grid', `expected the text of a map, and got ${typeof text}; decode the file first`);
  if (text.length > MAX_CHARACTERS)
    return refuse('too-large', `the file has over ${MAX_CHARACTERS} characters; ${LIMIT}`, 1);
  const lines = linesOf(text, MAX_LINES);
  if (lines.length === MAX_LINES)
    return refuse('too-large', `the file has too many lines; ${LIMIT}`, lines[MAX_SIDE]!.number);

  const start = lines.findIndex((line) => !isComment(line));
  if (start === -1) {
    const comments = lines.length > 0 ? ', and a line that starts with # is a comment' : '';
    return refuse('no-grid', `there is no grid; expected rows of 0 (open) and 1 (wall)${comments}`, 1);
  }
  const header = findHeader(lines.slice(start));
  const width = cellsOf(lines[start]!).length;
  const content = lines.filter((line, index) => index >= start || isRowWithErrorCell(line, width));
  const parsed = header ? readBelow(header) : readGrid(content, undefined);
  if (parsed.ok || parsed.error.code === 'too-large' || isColumnNumbers(content[0]!)) return parsed;
  const found = diagnose(content, header);
  return found ? refuse(parsed.error.code, found.problem, found.line.number) : parsed;
}

function readBelow(header: Header): ParsedMap {
  const { line, rows, cols, body } = header;
  const says = `the header says ${rows} rows and ${cols} columns`;
  if (rows > MAX_SIDE || cols > MAX_SIDE) return refuse('too-large', `${says}; ${LIMIT}`, line.number);
  if (body.length === 0 || rows * cols === 0)
    return refuse('no-grid', `${says}, and there is no grid of that size`, line.number);
  return readGrid(body, header);
}

function readGrid(body: readonly Line[], header: Header | undefined): ParsedMap {
  const rows = header?.rows ?? Math.min(body.length, MAX_SIDE);
  const cols = header?.cols ?? cellsOf(body[0]!).length;
  const map: (0 | 1)[][] = [];

  for (const line of body.slice(0, rows)) {
    const cells = cellsOf(line);
    const bad = cells.find((cell) => !isCell(cell));
    if (bad) {
      const below = !header && line === body[0] ? body.slice(1) : undefined;
      return refuse('bad-cell', badCell(bad, line, below), line.number, bad.column);
    }
    if (cells.length > MAX_SIDE)
      return refuse('too-large', `this row is too long; ${LIMIT}`, line.number, cells[MAX_SIDE]!.column);
    const isShifted = marginOf(line) !== marginOf(body[0]!);
    const shift = isShifted ? 'this row and the first start in different columns, so a cell may be empty; ' : '';
    const wrongLength = `${shift}this row has ${cells.length} cells, and ${header ? 'the header says' : 'the first row has'} ${cols}`;
    if (cells.length < cols)
      return refuse('short-row', `${wrongLength}: it is too short`, line.number, cells.at(-1)!.column + 1);
    if (cells.length > cols)
      return refuse('long-row', `${wrongLength}: it is too long`, line.number, cells[cols]!.column);
    if (isShifted) {
      return refuse(
        'bad-cell',
        'this row starts in another column than the first; fill or remove the empty cells',
        line.number,
      );
    }
    map.push(cells.map((cell) => cellValue(cell)!));
  }

  if (body.length < rows) {
    return refuse(
      'missing-rows',
      `the grid ends after ${body.length} rows, and the header says ${rows}`,
      body.at(-1)!.number + 1,
    );
  }
  if (body.length > rows) return refuseExcess(body[rows]!, header);
  const warning = `line ${header?.line.number}: the header gives the width first; read as ${rows} rows and ${cols} columns`;
  return { ok: true, map, warnings: header?.widthFirst ? [warning] : [] };
}

function refuseExcess(line: Line, header: Header | undefined): ParsedMap {
  if (!header) return refuse('too-large', `there are too many rows; ${LIMIT}`, line.number);
  const cells = cellsOf(line);
  const [code, problem] =
    cells.length === header.cols && cells.every(isCell)
      ? (['extra-rows', `there are more rows than the ${header.rows} that the header says`] as const)
      : (['after-grid', `there is more after the grid's ${header.rows} rows; remove it`] as const);
  return refuse(code, problem, line.number, cells[0]!.column);
}

function refuse(code: MapError['code'], problem: string, line?: number, column = 1): ParsedMap {
  if (line === undefined) return { ok: false, error: { code, message: problem } };
  return { ok: false, error: { code, message: `line ${line}, column ${column}: ${problem}`, line, column } };
}

/**
 * Describes a bad cell and its likely cause. `below` holds the remaining lines, and is given only when the cell is in
 * the first line of a file with no header.
 */
function badCell(cell: Token, line: Line, below: readonly Line[] | undefined): string {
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
