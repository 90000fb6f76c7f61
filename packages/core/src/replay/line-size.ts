// Parsed, a line can take fifty times the memory of its text. So it is measured first, without building anything.
import { MAX_DEPTH } from '../json/adopt.js';

interface LineSize {
  /** The most levels of nesting. */
  readonly deepest: number;
  /** The most keys of one object. */
  readonly widest: number;
  /** The objects and arrays that begin, and those of them that never end. */
  readonly opened: number;
  readonly open: number;
  /** The commas between values. There are more values than these. */
  readonly commas: number;
}

/** Measures a text that may be JSON. It stops just past the deepest nesting that is allowed. */
export function sizeOf(text: string): LineSize {
  const outerKeys: number[] = [];
  let [deepest, widest, opened, commas, keys, quoted] = [0, 0, 0, 0, 0, false];
  for (let index = 0; index < text.length && deepest <= MAX_DEPTH + 1; index++) {
    const character = text[index];
    if (character === '"') quoted = !quoted;
    else if (quoted) index += character === '\\' ? 1 : 0;
    else if (character === ',') commas++;
    else if (character === ':') widest = Math.max(widest, ++keys);
    else if (character === '}' || character === ']') keys = outerKeys.pop() ?? 0;
    else if (character === '{' || character === '[') {
      deepest = Math.max(deepest, outerKeys.push(keys));
      opened++;
      keys = 0;
    }
  }
  return { deepest, widest, opened, open: outerKeys.length, commas };
}
