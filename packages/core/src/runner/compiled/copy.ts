// A deep copy that is compiled for the shapes of a game's states or actions. shapes.ts explains the method.

import { copy } from '../../json/copy.js';
import { isBranch, quoted, type Replaceable, recordFinder, type Shape, specialise } from './shapes.js';

/** Returns a deep copy function that starts generic, and compiles an object literal for each shape that it meets. */
export function compileCopy(): Replaceable<typeof copy> {
  const holder: Replaceable<typeof copy> = { run: (value) => generic(0, value) };
  const miss = specialise<typeof copy>(
    sourceOf,
    () => ({ generic }),
    (code) => (holder.run = code),
  );
  function generic<Value>(shape: number, value: Value): Value {
    miss(shape, value);
    return copy(value);
  }
  return holder;
}

/** Returns source code that copies the variable `x`, which holds an object at a position with this shape. */
const copyOfObject = (shape: Shape): string => (isBranch(shape) ? `copy${shape.id}(x)` : `generic(${shape.id}, x)`);
const copyOf = (value: string, shape: Shape): string =>
  `typeof (x = ${value}) === 'object' && x !== null ? ${copyOfObject(shape)} : x`;

function sourceOf(shapes: readonly Shape[]): string {
  const functions = shapes.filter(isBranch).map((shape) => {
    const { id, records, items } = shape;
    const literals = records.map(({ keys, fields }, index) => {
      const members = keys.map((key, at) => `${quoted(key)}: ${copyOf(`v[${quoted(key)}]`, fields[at]!)}`);
      return `case ${index}: return { ${members.join(', ')} };`;
    });
    const array = items
      ? `const items = [...v];
        for (let i = 0; i < items.length; i++) if (typeof (x = items[i]) === 'object' && x !== null) items[i] = ${copyOfObject(items)};
        return items;`
      : '';
    return `${recordFinder(shape)}
      function copy${id}(v) {
        let x;
        if (Array.isArray(v)) { ${array} } else switch (record${id}(v)) { ${literals.join('\n')} }
        return generic(${id}, v);
      }`;
  });
  return `${functions.join('\n')} return (v) => { let x; return ${copyOf('v', shapes[0]!)}; };`;
}
