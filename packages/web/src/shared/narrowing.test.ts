import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { factsOf, narrow } from './narrowing.js';

test('the cards of a pass can be chosen in any order', () => {
  const actions = [
    [1, 2],
    [1, 3],
    [2, 3],
  ].map((cards) => factsOf({ type: 'pass', cards }));
  const { next } = narrow(actions, []);
  expect(next.map(({ field, words }) => `${field} ${words}`)).toEqual(['cards 1', 'cards 2', 'cards 3']);
  expect(narrow(actions, [next[2], next[0]]).left).toEqual([1]);
});

test('every action can be reached, and each choice leaves fewer', () => {
  const small = fc.nat(2);
  const action = fc.oneof(
    small,
    fc.record({ type: small, to: fc.array(small), at: fc.record({ x: small }) }, { requiredKeys: [] }),
  );
  fc.assert(
    fc.property(fc.array(action, { minLength: 1, maxLength: 30 }), (listed) => {
      const actions = listed.map((one) => factsOf(one));
      const chosen = [];
      for (let now = narrow(actions, chosen); !now.rest.includes(0); ) {
        chosen.push(now.next.find(({ key }) => actions[0].some((own) => own.key === key)));
        const after = narrow(actions, chosen);
        expect(after.left).toContain(0);
        expect(after.left.length).toBeLessThan(now.left.length);
        now = after;
      }
    }),
    { seed: 1 },
  );
});
