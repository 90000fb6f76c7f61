// Makes a step's next state from a plain copy, where `step` uses an immer draft. Both the copy and the search for what
// changed are compiled for the shapes of a game's states. shapes.ts explains the method.

import type { Produce } from '../../game/step.js';
import { deepFreeze, shareUnchanged } from '../../json/copy.js';
import { compileCopy } from './copy.js';
import { isBranch, quoted, recordFinder, type Shape, specialise } from './shapes.js';

/** Returns `after` deeply frozen, with each part that equals the same part of the frozen `before` replaced by that part. */
const freezeOver = (before: unknown, after: unknown): unknown => deepFreeze(shareUnchanged(before, after));

/** Returns a `Produce` for frozen states, which starts generic and compiles code for each shape that it meets. */
export function compileProduce(): Produce {
  const copy = compileCopy();
  let freeze: typeof freezeOver = (before, after) => generic(0, before, after);
  const miss = specialise<typeof freezeOver>(
    sourceOf,
    () => ({ generic, freezeOver }),
    (code) => (freeze = code),
  );
  function generic(shape: number, before: unknown, after: unknown): unknown {
    miss(shape, after);
    return freezeOver(before, after);
  }
  return (state, change) => {
    const next = copy.run(state);
    change(next);
    return freeze(state, next);
  };
}

/** Returns source code that does `freezeOver` for two variables, at a position with this shape. */
function freezeOf(before: string, after: string, shape: Shape): string {
  const call = isBranch(shape) ? `freeze${shape.id}(` : `generic(${shape.id}, `;
  return `(typeof ${after} === 'object' && ${after} !== null ? ${call}${before}, ${after}) : ${after})`;
}

function sourceOf(shapes: readonly Shape[]): string {
  const functions = shapes.filter(isBranch).map((shape) => {
    const { id, records, items } = shape;
    const cases = records.map(({ keys, fields }, index) => {
      const parts = keys.map(
        (key, at) =>
          `b${at} = before[${quoted(key)}], v${at} = after[${quoted(key)}], a${at} = ${freezeOf(`b${at}`, `v${at}`, fields[at]!)}`,
      );
      return `case ${index}: {
        if (typeof before !== 'object' || before === null || Array.isArray(before) || record${id}(before) !== ${index})
          return freezeOver(before, after);
        const ${parts.join(', ')};
        if (${keys.map((_, at) => `Object.is(a${at}, b${at})`).join(' && ')}) return before;
        return Object.freeze({ ${keys.map((key, at) => `${quoted(key)}: a${at}`).join(', ')} }); }`;
    });
    // V8 spreads a frozen array much faster than it reads one item by item.
    const array = items
      ? `if (!Array.isArray(before)) return freezeOver(before, after);
        const olds = [...before], items = [...after];
        let unchanged = olds.length === items.length;
        for (let i = 0; i < items.length; i++) {
          const old = i < olds.length ? olds[i] : undefined, item = items[i];
          if (!Object.is(old, (items[i] = ${freezeOf('old', 'item', items)}))) unchanged = false;
        }
        return unchanged ? before : Object.freeze(items);`
      : '';
    return `${recordFinder(shape)}
      function freeze${id}(before, after) {
        if (Array.isArray(after)) { ${array} } else switch (record${id}(after)) { ${cases.join('\n')} }
        return generic(${id}, before, after);
      }`;
  });
  return `${functions.join('\n')} return (before, after) => ${freezeOf('before', 'after', shapes[0]!)};`;
}
