// Parses JSON text without throwing, and reports a syntax error in a form that a message can quote.

import { messageOf } from '../api/errors.js';
import { syntaxErrorLine } from './scan.js';
import { escapeControls } from './show.js';
import type { Json } from './tree.js';

/**
 * The value of a JSON text, or else the line of its first syntax error, counted from 1, and the reason that the runtime
 * gave.
 */
export type ParsedJson =
  { readonly ok: true; readonly value: Json } | { readonly ok: false; readonly line: number; readonly cause: string };

/** Calls `JSON.parse`, and returns a syntax error instead of throwing it. */
export function parseJson(text: string): ParsedJson {
  try {
    return { ok: true, value: JSON.parse(text) as Json };
  } catch (thrown) {
    // V8 may end its message with an excerpt of the text. The line number makes the excerpt needless.
    const cause = messageOf(thrown).replace(/, (\.\.\.)?".*is not valid JSON$/s, '');
    return { ok: false, line: syntaxErrorLine(text) ?? 1, cause: escapeControls(cause) };
  }
}

/** Reads what a person typed as JSON. A text that is not valid JSON is returned unchanged, as a string. */
export function jsonOrText(text: string): Json {
  const parsed = parseJson(text);
  return parsed.ok ? parsed.value : text;
}
