import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { KnownValues } from './schemas.js';

const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, 1, '1', 'a'),
    fc.array(tie('tree'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom('a', '1'), tie('tree'), { maxKeys: 2 }),
  ),
}));

it('holds just the values whose JSON was added', () => {
  const trees = fc.array(tree, { minLength: 30 });
  fc.assert(
    fc.property(trees, trees, (added, asked) => {
      const [known, texts] = [new KnownValues(), new Set(added.map((value) => JSON.stringify(value)))];
      for (const value of added) known.add(value);
      for (const value of [...added, ...asked]) expect(known.has(value)).toBe(texts.has(JSON.stringify(value)));
    }),
    { seed: 1, numRuns: 50 },
  );
});

it('does not take a value that is not JSON for the one that it is written as', () => {
  const known = new KnownValues();
  for (const value of [{}, [null], [[]]]) known.add(value);
  const cycle = [];
  cycle.push(cycle);
  for (const value of [new Map(), { a: undefined }, [NaN], [undefined], cycle]) expect(known.has(value)).toBe(false);
});
