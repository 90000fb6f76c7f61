// Formats values and paths for error messages. The values may come from anywhere, so the text is kept short and safe to
// print in a terminal.

import { isRecord, type Path } from './tree.js';

/** The most characters of one value that a message quotes. */
const MAX_SHOWN = 100;

/** Formats any value for a message, on one short line with no control characters. This function never throws. */
export function show(value: unknown): string {
  try {
    const text = escapeControls(describe(value, 0));
    return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
  } catch {
    return 'a value that cannot be read';
  }
}

/** Formats a path as JavaScript would write it, such as `player.cards[2]`. */
export function showPath(path: Path): string {
  const parts = path.map((key) =>
    typeof key === 'string' && /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${show(key)}]`,
  );
  return parts.join('').replace(/^\./, '');
}

/**
 * Replaces control characters and text-direction overrides with JSON escapes, so that a terminal does not act on them.
 */
export function escapeControls(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, escapeCharacter);
}

/** Returns the JSON escape of one UTF-16 code unit, such as `\u001b`. */
export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function describe(value: unknown, depth: number): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, MAX_SHOWN));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth > 3) return '…';
  const list = (parts: string[], count: number): string => [...parts, ...(count > parts.length ? ['…'] : [])].join(',');
  if (Array.isArray(value)) {
    const items = Array.from(value.slice(0, 12), (item) => describe(item, depth + 1));
    return `[${list(items, value.length)}]`;
  }
  if (!isRecord(value)) return `an instance of ${value.constructor.name}`;
  const keys = Object.keys(value);
  const entries = keys.slice(0, 12).map((key) => `${describe(key, 0)}:${describe(value[key], depth + 1)}`);
  return `{${list(entries, keys.length)}}`;
}
