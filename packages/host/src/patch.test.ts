import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPatch, diff } from './patch.js';

// Few keys and leaves make two values alike often enough to reach the splices and the nested patches.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, '', 'a', null, false),
    fc.array(tie('value'), { maxLength: 4 }),
    fc
      .array(fc.tuple(fc.constantFrom('a', 'b', '0', 'length', 'constructor', '__proto__'), tie('value')), {
        maxLength: 4,
      })
      .map(Object.fromEntries),
  ),
}));
const overWire = (sent) => JSON.parse(JSON.stringify(sent));
const canonical = (tree) =>
  JSON.stringify(tree, (_, part) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => a.localeCompare(b)))
      : part,
  );

test('a patch that went through JSON turns one value into the other, and changes nothing in place', () => {
  fc.assert(
    fc.property(value, value, (before, after) => {
      const held = overWire(before);
      const patch = diff(before, after);
      expect(patch === undefined).toBe(canonical(before) === canonical(after));
      expect(canonical(patch === undefined ? held : applyPatch(held, overWire(patch)))).toBe(canonical(after));
      expect(canonical(held)).toBe(canonical(before));
      expect(diff(before, held)).toBeUndefined();
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a card taken from a hand costs only its index, and the rest is shared', () => {
  const before = { hand: [1, 2, 3, 4], board: { size: 9 } };
  const patch = diff(before, { hand: [1, 2, 4], board: { size: 9 } });
  expect(patch).toEqual([1, { at: [2, 1] }]);
  expect(applyPatch(before, patch).board).toBe(before.board);
});

test('undefined is patched as JSON would write it', () => {
  const [before, after] = [
    { list: [1, 2], gone: 1 },
    { list: [undefined, 2], gone: undefined },
  ];
  expect(applyPatch(before, overWire(diff(before, after)))).toStrictEqual({ list: [null, 2] });
});

test.each([3, 30])('%i changed members find their places among keys that are out of order or undefined', (count) => {
  const keys = Array.from({ length: 40 }, (_, at) => `k${(at * 7) % 40}`);
  const before = Object.fromEntries(keys.map((key, at) => [key, at % 5 === 0 ? undefined : at]));
  const after = { ...before, ...Object.fromEntries(keys.slice(0, count).map((key) => [key, key])) };
  expect(applyPatch(overWire(before), overWire(diff(before, after)))).toStrictEqual(overWire(after));
});
