// Finds the action that a policy chose in the list of legal actions, with code that is compiled for the shapes of a
// game's actions. shapes.ts explains the method.

import { equal } from '../../json/compare.js';
import { copy } from '../../json/copy.js';
import { isBranch, quoted, type Replaceable, recordFinder, type Shape, specialise } from './shapes.js';

/** The index at which `takeEqual`, generic or compiled, last found its item. */
export const lastMatch = { index: -1 };

/** Returns a copy of the first item that deeply equals `value`, or `undefined` if none does. */
export function takeEqual(items: readonly unknown[], value: unknown): unknown {
  for (lastMatch.index = 0; lastMatch.index < items.length; lastMatch.index++)
    if (equal(items[lastMatch.index], value)) return copy(items[lastMatch.index]);
  return undefined;
}

/**
 * Returns a `takeEqual` that starts generic, and compiles a field-by-field comparison and copy for each shape that it
 * meets.
 */
export function compileTake(): Replaceable<typeof takeEqual> {
  const holder: Replaceable<typeof takeEqual> = { run: generic };
  const miss = specialise<typeof takeEqual>(
    sourceOf,
    () => ({ generic, equal, copy, lastMatch }),
    (code) => (holder.run = code),
  );
  function generic(items: readonly unknown[], value: unknown): unknown {
    miss(0, value);
    return takeEqual(items, value);
  }
  return holder;
}

function sourceOf([shape]: readonly Shape[]): string {
  const cases = shape!.records.map(({ keys, fields }, index) => {
    const wanted = keys.map((key, at) => `f${at} = v[${quoted(key)}]`);
    const nested = keys.flatMap((_, at) =>
      isBranch(fields[at]!) ? [] : [`(typeof f${at} === 'object' && f${at} !== null) || f${at} !== f${at}`],
    );
    const tests = keys.map((key, at) =>
      isBranch(fields[at]!) ? `equal(item[${quoted(key)}], f${at})` : `item[${quoted(key)}] === f${at}`,
    );
    const members = keys.map(
      (key, at) => `${quoted(key)}: ${isBranch(fields[at]!) ? 'copy' : ''}(item[${quoted(key)}])`,
    );
    return `case ${index}: {
      const ${wanted.join(', ')};
      if (${[...nested, ...keys.map((_, at) => `f${at} === undefined`)].join(' || ')}) break;
      for (let i = 0; i < items.length; i++) {
        const item = items[i];
        if (typeof item !== 'object' || item === null || !(${tests.join(' && ')})) continue;
        lastMatch.index = i;
        if (record0(item) === ${index} && !Array.isArray(item)) return { ${members.join(', ')} };
        if (equal(item, v)) return copy(item);
      }
      break; }`;
  });
  return `${recordFinder(shape!)}
    return (items, v) => {
      if (typeof v === 'object' && v !== null && !Array.isArray(v)) switch (record0(v)) { ${cases.join('\n')} }
      return generic(items, v);
    };`;
}
