import { messageOf } from '../error.js';
import { jsonFaultLine } from './fault-line.js';
import type { Json } from './json.js';
import { escapeControls } from './show.js';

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
