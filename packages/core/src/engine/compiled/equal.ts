import { equal } from '../../json/compare.js';
import { quoted, recordFinder, type Shape } from './shape.js';
import { type Replaceable, specialise } from './specialise.js';

/** `equal`, which compares field by field where both are objects of one shape that it has met. It suits flat ones, as actions are. */
export function compileEqual(): Replaceable<typeof equal> {
  const holder: Replaceable<typeof equal> = { run: generic };
  const miss = specialise<typeof equal>(
    sourceOf,
    () => ({ generic, equal }),
    (code) => (holder.run = code),
  );
  function generic(a: unknown, b: unknown): boolean {
    miss(0, a);
    return equal(a, b);
  }
  return holder;
}

function sourceOf([shape]: readonly Shape[]): string {
  const cases = shape!.records.map(({ keys }, index) => {
    const tests = keys.map((key) => `same(a[${quoted(key)}], b[${quoted(key)}])`);
    return `case ${index}: return ${tests.join(' && ')};`;
  });
  return `${recordFinder(shape!)}
    const same = (a, b) => a === b || (typeof a !== 'string' && equal(a, b));
    const isRecord = (v) => typeof v === 'object' && v !== null && !Array.isArray(v);
    return (a, b) => {
      if (!isRecord(a) || !isRecord(b)) return equal(a, b);
      const record = record0(a);
      if (record === -1) return generic(a, b);
      switch (record0(b) === record ? record : -1) { ${cases.join('\n')} }
      return equal(a, b);
    };`;
}
