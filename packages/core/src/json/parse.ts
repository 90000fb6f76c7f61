import { messageOf } from '../api/errors.js';
import { escapeControls } from './show.js';
import type { Json } from './tree.js';

/** A text's value, or the line of its first fault, counted from 1, with the runtime's reason. */
export type Parsed =
  { readonly ok: true; readonly value: Json } | { readonly ok: false; readonly line: number; readonly cause: string };

/** `JSON.parse`, with a fault that a message can quote. */
export function parseJson(text: string): Parsed {
  try {
    return { ok: true, value: JSON.parse(text) as Json };
  } catch (thrown) {
    // V8 may end with an excerpt of the text, which the line makes needless.
    const cause = messageOf(thrown).replace(/, (\.\.\.)?".*is not valid JSON$/s, '');
    return { ok: false, line: jsonFaultLine(text) ?? 1, cause: escapeControls(cause) };
  }
}

/** The JSON that a person typed, or else the text itself. */
export function jsonOrText(text: string): Json {
  const parsed = parseJson(text);
  return parsed.ok ? parsed.value : text;
}

// A recogniser of the JSON grammar (RFC 8259). Each runtime words the errors of `JSON.parse` in its own way, and some
// give no position. It builds no value and does not recurse, so neither size nor depth can stop it.

const SPACE = /[ \t\n\r]*/y;
const WORD_OR_NUMBER = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const UNESCAPED = /[ !#-[\]-\uffff]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/** The line, counted from 1, on which a text stops being JSON, or `undefined` if it is JSON. One that ends early is at fault on its last line of text. */
export function jsonFaultLine(text: string): number | undefined {
  const fault = faultIndex(text);
  if (fault === undefined) return undefined;
  const end = fault < text.length ? fault : text.trimEnd().length;
  let line = 1;
  for (let index = 0; index < end; index++) {
    if (text[index] === '\n' || (text[index] === '\r' && text[index + 1] !== '\n')) line++;
  }
  return line;
}

function faultIndex(text: string): number | undefined {
  const closers: string[] = [];
  let at = 0;

  function match(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  }

  function take(mark: string): boolean {
    match(SPACE);
    if (text[at] !== mark) return false;
    at++;
    return true;
  }

  function string(): boolean {
    if (!take('"')) return false;
    do match(UNESCAPED);
    while (match(ESCAPE));
    return text[at] === '"' && take('"');
  }

  for (;;) {
    if (closers.at(-1) === '}' && !(string() && take(':'))) return at;
    const closer = take('[') ? ']' : take('{') ? '}' : undefined;
    if (closer && !take(closer)) {
      closers.push(closer);
      continue;
    }
    if (!closer && !(text[at] === '"' ? string() : match(WORD_OR_NUMBER))) return at;
    while (closers.length > 0 && take(closers.at(-1)!)) closers.pop();
    if (closers.length === 0) return match(SPACE) && at === text.length ? undefined : at;
    if (!take(',')) return at;
  }
}
