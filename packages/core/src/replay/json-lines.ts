import { messageOf } from '../error.js';
import { MAX_DEPTH } from '../json/adopt.js';
import { jsonFaultLine } from '../json/fault-line.js';
import { escapeControls, show } from '../json/show.js';
import { type Failure, lineFailure } from './log-error.js';

/** The most that a log may hold. Past one of these it is refused before it is played. */
export const LOG_LIMITS = Object.freeze({
  characters: 400_000_000,
  lineCharacters: 32_000_000,
  steps: 5_000_000,
  depth: MAX_DEPTH,
});

export interface Line {
  readonly number: number;
  readonly text: string;
  /** Whether a line break follows it. */
  readonly ended: boolean;
}

/** Every line, one at a time. A byte-order mark and the CR of a CRLF are dropped. */
export function* linesOf(text: string): Generator<Line, undefined> {
  const lineBreak = text.includes('\n') ? '\n' : '\r';
  for (let start = text.startsWith('\ufeff') ? 1 : 0, number = 1; start < text.length; number++) {
    const found = text.indexOf(lineBreak, start);
    const end = found === -1 ? text.length : found;
    yield { number, text: text.slice(start, text[end - 1] === '\r' ? end - 1 : end), ended: found !== -1 };
    start = end + 1;
  }
}

export function isBlank(line: Line): boolean {
  return line.text.trim() === '';
}

/** Refuses what is not text, or has too many characters or lines. */
export function checkSize(text: unknown): Failure | undefined {
  if (typeof text !== 'string') return lineFailure('invalid-log', 1, `expected the text of a log; got ${show(text)}`);
  if (text.length > LOG_LIMITS.characters) {
    return lineFailure(
      'too-large',
      1,
      `the log has ${text.length} characters, and the limit is ${LOG_LIMITS.characters}`,
    );
  }
  let filled = 0;
  if (text.length <= LOG_LIMITS.steps) return undefined;
  for (const line of linesOf(text)) {
    if ((!isBlank(line) && ++filled > LOG_LIMITS.steps + 1) || line.number > 3 * LOG_LIMITS.steps) {
      return lineFailure(
        'too-large',
        line.number,
        `the log has more lines than its limit of ${LOG_LIMITS.steps} steps needs`,
      );
    }
  }
  return undefined;
}

export function parseLine({ number, text, ended }: Line): { ok: true; value: unknown } | Failure {
  if (text.length > LOG_LIMITS.lineCharacters) {
    return lineFailure(
      'too-large',
      number,
      `it has ${text.length} characters, and the limit is ${LOG_LIMITS.lineCharacters}`,
    );
  }
  // The line's own object is a level too.
  if (text.length > MAX_DEPTH && nesting(text).deepest > MAX_DEPTH + 1) {
    return lineFailure('too-large', number, `it nests more than ${MAX_DEPTH} levels deep`);
  }
  try {
    return { ok: true, value: JSON.parse(text) };
  } catch (thrown) {
    if (!ended && nesting(text).open > 0)
      return lineFailure('cut-short', number, 'the log ends in the middle of this line');
    const line = number + (jsonFaultLine(text) ?? 1) - 1;
    return lineFailure('invalid-log', line, `expected JSON: ${escapeControls(messageOf(thrown))}`);
  }
}

/** How deep the brackets go, and how many are left open. It stops just past the limit. */
function nesting(text: string): { deepest: number; open: number } {
  let [deepest, open, quoted] = [0, 0, false];
  for (let index = 0; index < text.length && deepest <= MAX_DEPTH + 1; index++) {
    const character = text[index];
    if (character === '"') quoted = !quoted;
    else if (quoted) index += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') deepest = Math.max(deepest, ++open);
    else if (character === '}' || character === ']') open--;
  }
  return { deepest, open };
}
