// Reads JSON text (RFC 8259) without building its value, for three things that `JSON.parse` cannot do: to measure a
// text before it is parsed, to leave nested values out, and to find the line of a syntax error. `tokenEnd` is the one
// lexer behind all three. Nothing here recurses, so no depth of nesting can overflow the stack.

import { MAX_DEPTH } from './clone-valid.js';

/** The counts that predict how much memory a JSON text will take once it is parsed. */
export interface JsonSize {
  /** The greatest depth to which objects and arrays are nested. */
  readonly depth: number;
  /** The number of keys in the object that has the most. */
  readonly mostKeys: number;
  /** The number of objects and arrays in the text. */
  readonly containers: number;
  /** The number of objects and arrays that the text opens and never closes. */
  readonly unclosed: number;
  /** The number of commas outside strings, which is a lower bound on the number of values. */
  readonly commas: number;
}

/**
 * Measures a text, which need not be valid JSON. A parsed value can take fifty times the memory of its text, so callers
 * measure first. Counting stops as soon as the nesting is deeper than a log line or a file may be.
 */
export function measureJson(text: string): JsonSize {
  const outerKeys: number[] = [];
  let [depth, mostKeys, containers, commas, keys] = [0, 0, 0, 0, 0];
  for (let at = 0; at < text.length && depth <= MAX_DEPTH + 1; at = tokenEnd(text, at)) {
    const first = text[at];
    if (first === ',') commas++;
    else if (first === ':') mostKeys = Math.max(mostKeys, ++keys);
    else if (first === '}' || first === ']') keys = outerKeys.pop() ?? 0;
    else if (first === '{' || first === '[') {
      depth = Math.max(depth, outerKeys.push(keys));
      containers++;
      keys = 0;
    }
  }
  return { depth, mostKeys, containers, unclosed: outerKeys.length, commas };
}

/** Returns a JSON text with `null` in place of each nested object and array, cut off after `maxLength` characters. */
export function withoutNestedValues(text: string, maxLength: number): string {
  let [kept, depth] = ['', 0];
  for (let at = 0; at < text.length && kept.length < maxLength; at = tokenEnd(text, at)) {
    const first = text[at];
    if ((first === '{' || first === '[') && ++depth === 2) kept += 'null';
    if (depth < 2) kept += text.slice(at, tokenEnd(text, at));
    if (first === '}' || first === ']') depth--;
  }
  return kept.slice(0, maxLength);
}

/**
 * Returns the line, counted from 1, of a text's first JSON syntax error, or `undefined` if the text is valid. A text
 * that ends too early has its error on its last line that is not blank. The message of `JSON.parse` cannot supply the
 * line, because each runtime words that message differently, and some give no position.
 */
export function syntaxErrorLine(text: string): number | undefined {
  const error = syntaxErrorIndex(text);
  if (error === undefined) return undefined;
  const end = error < text.length ? error : text.trimEnd().length;
  let line = 1;
  for (let index = 0; index < end; index++) {
    if (text[index] === '\n' || (text[index] === '\r' && text[index + 1] !== '\n')) line++;
  }
  return line;
}

const SPACE = /[ \t\n\r]*/y;
const WORD_OR_NUMBER = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** Returns the index of the first token that the JSON grammar does not allow, or `undefined` if there is none. */
function syntaxErrorIndex(text: string): number | undefined {
  const closers: string[] = [];
  let at = 0;

  function match(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  }

  /** Skips white space, and then moves past the next token if that token is well formed and starts with `first`. */
  function take(first: string): boolean {
    match(SPACE);
    if (text[at] !== first) return false;
    const end = tokenEnd(text, at);
    try {
      if (first === '"') JSON.parse(text.slice(at, end));
    } catch {
      return false;
    }
    at = end;
    return true;
  }

  for (;;) {
    if (closers.at(-1) === '}' && !(take('"') && take(':'))) return at;
    const closer = take('[') ? ']' : take('{') ? '}' : undefined;
    if (closer && !take(closer)) {
      closers.push(closer);
      continue;
    }
    if (!closer && !take('"') && !match(WORD_OR_NUMBER)) return at;
    while (closers.length > 0 && take(closers.at(-1)!)) closers.pop();
    if (closers.length === 0) return match(SPACE) && at === text.length ? undefined : at;
    if (!take(',')) return at;
  }
}

/** Returns the index just past the token at `start`. A token is a whole string in its quotes, or any one character. */
function tokenEnd(text: string, start: number): number {
  if (text[start] !== '"') return start + 1;
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}
