import { equal } from '../../json/compare.js';
import { quoted, recordFinder, type Shape } from './shape.js';
import { type Replaceable, specialise } from './specialise.js';

/** The index of the first item that equals a value, or -1. */
export function findEqual(items: readonly unknown[], value: unknown): number {
  return items.findIndex((item) => equal(item, value));
}

/** `findEqual`, which compares field by field where the value is an object of a shape that it has met. It suits actions. */
export function compileFind(): Replaceable<typeof findEqual> {
  const holder: Replaceable<typeof findEqual> = { run: generic };
  const miss = specialise<typeof findEqual>(
    sourceOf,
    () => ({ generic, equal }),
    (code) => (holder.run = code),
  );
  function generic(items: readonly unknown[], value: unknown): number {
    miss(0, value);
    return findEqual(items, value);
  }
  return holder;
}

function sourceOf([shape]: readonly Shape[]): string {
  const cases = shape!.records.map(({ keys }, index) => {
    const tests = keys.map((key) => `((x = item[${quoted(key)}]) === v[${quoted(key)}] || (typeof x !== 'string' && equal(x, v[${quoted(key)}])))`);
    return `case ${index}:
      for (let i = 0; i < items.length; i++) {
        const item = items[i];
        if (typeof item === 'object' && item !== null && ${tests.join(' && ')} && (record0(item) === ${index} ? !Array.isArray(item) : equal(item, v))) return i;
      }
      break;`;
  });
  return `${recordFinder(shape!)}
    return (items, v) => {
      let x;
      if (typeof v === 'object' && v !== null && !Array.isArray(v)) switch (record0(v)) { ${cases.join('\n')} }
      return generic(items, v);
    };`;
}
