// Recognizes the maze formats of other programs, such as a grid followed by start and exit coordinates. Those formats
// are too ambiguous to read safely, so they are recognized only to give a more helpful error.

import { cellsOf, type Header, isCell, type Line, tokensOf, wholeOf } from './lines.js';

interface Diagnosis {
  readonly line: Line;
  readonly problem: string;
}

const PLACE_LABEL = /^(s|e|start|exit|end|goal|finish|player|boss)[:=]?$/i;

/** Explains why a file was refused, if it holds a valid grid together with extra lines that a map file may not have. */
export function diagnose(lines: readonly Line[], header: Header | undefined): Diagnosis | undefined {
  const { from, rows, cols } = longestGrid(lines);
  if (rows === 0) return undefined;
  const isSize = ([first, second]: number[]): boolean =>
    (first === rows && second === cols) || (first === cols && second === rows);
  const others = [...lines.slice(0, from), ...lines.slice(from + rows)];

  if (header) {
    const places = others.filter((line) => header.body.includes(line));
    return isSize([header.rows, header.cols]) ? placeLines(places) : undefined;
  }
  const line = others.find((other) => numbersOf(other).length > 0);
  const numbers = line ? numbersOf(line) : [];
  const isAbove = line && lines.indexOf(line) < from && !cellsOf(line).every(isCell);
  if (isAbove && numbers.length !== 2 && (isSize(numbers) || cellsOf(line).length !== cols)) {
    const count = numbers.length === 1 ? 'one number' : `${numbers.length} numbers`;
    const problem = `this header has ${count}, and a header has two, the rows and the columns; write "${rows} ${cols}"`;
    return { line, problem: numbers.length === 1 ? problem : `${problem}, and give any places as settings` };
  }
  // Without a header, a single extra line such as "1 0" could equally be a short row, so it is not reported as a place.
  return others.length > 1 && cols > 2 ? placeLines(others) : undefined;
}

/** Whether a line is the column numbers 0, 1, 2… or 1, 2, 3… that a data frame writes above its columns. */
export function isColumnNumbers(line: Line): boolean {
  const numbers = numbersOf(line);
  return numbers.length > 2 && numbers[0]! <= 1 && numbers.every((number, index) => number === numbers[0]! + index);
}

function placeLines(lines: readonly Line[]): Diagnosis | undefined {
  const isPlaces = (line: Line): boolean => {
    const words = tokensOf(line).filter(({ text }) => !PLACE_LABEL.test(text));
    return words.length % 2 === 0 && words.length <= 6 && words.every(({ text }) => wholeOf(text) !== undefined);
  };
  if (lines.length === 0 || lines.length > 3 || !lines.every(isPlaces)) return undefined;
  const which =
    lines.length === 1 ? 'this line looks' : `lines ${lines.map(({ number }) => number).join(' and ')} look`;
  const mend = `remove ${lines.length === 1 ? 'it' : 'them'}, and give the places as the settings player.start and exit`;
  return {
    line: lines[0]!,
    problem: `${which} like start and exit places, and a map file holds only the grid; ${mend}`,
  };
}

/** Returns a line's numbers if it holds only whole numbers, and otherwise an empty list. */
function numbersOf(line: Line): number[] {
  const numbers = tokensOf(line).map(({ text }) => wholeOf(text));
  return numbers.every((number) => number !== undefined) ? numbers : [];
}

/** Finds the run of consecutive, equally wide rows that holds the most cells. */
function longestGrid(lines: readonly Line[]): { from: number; rows: number; cols: number } {
  let run = { from: 0, rows: 0, cols: 0 };
  let longest = run;
  for (const [index, line] of lines.entries()) {
    const cells = cellsOf(line);
    const cols = cells.every(isCell) ? cells.length : 0;
    run = cols === run.cols ? { ...run, rows: run.rows + 1 } : { from: index, rows: 1, cols };
    if (run.rows * run.cols > longest.rows * longest.cols) longest = run;
  }
  return longest;
}
