import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import deckBuilder from '../../../../../examples/deck-builder/index.js';
import hearts from '../../../../../examples/hearts/index.js';
import { dungeon } from '../../games/dungeon/index.js';
import { createRng } from '../../index.js';
import { copy, frozenCopy } from '../../json/copy.js';
import { playOnCopy } from '../../match/match.js';
import { play, startMatch } from '../../replay.js';
import { compileProduce } from './produce.js';

const isTree = (value) => typeof value === 'object' && value !== null;

/** Checks that a value is frozen throughout, and is made of the very parts of `before` where they are written alike. */
function expectFrozenOver(before, after) {
  if (!isTree(after)) return;
  expect(Object.isFrozen(after)).toBe(true);
  expect(after === before).toBe(JSON.stringify(before) === JSON.stringify(after));
  const isAlike = isTree(before) && Array.isArray(before) === Array.isArray(after);
  for (const key in after) expectFrozenOver(isAlike ? before[key] : undefined, after[key]);
}

it('gives what the change made, frozen and shared, before and after it has compiled', () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, '', null),
      fc.array(tie('tree'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', '0', '"]'), tie('tree'), { maxKeys: 2, noNullPrototype: true }),
    ),
  }));
  const produce = compileProduce();
  const property = fc.property(tree, tree, tree, (kept, old, replacement) => {
    const before = frozenCopy({ kept, part: old });
    const after = produce(before, (state) => void (state.part = copy(replacement)));
    expect(JSON.stringify(after)).toBe(JSON.stringify({ kept, part: replacement }));
    expectFrozenOver(before, after);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

it.each([deckBuilder, dungeon, hearts])('plays $id on copies exactly as on drafts', (game) => {
  let [drafted, copied] = [startMatch(game, createRng(1)), startMatch(game, createRng(1))];
  for (let step = 0; step < 120 && !game.outcome(drafted.state); step++) {
    const seat = game.actor(drafted.state);
    const actions = game.actionsOf(drafted.state, seat);
    const action = actions[step % Math.min(2, actions.length)];
    [drafted, copied] = [play(drafted, action, { seat }).match, playOnCopy(copied, action, seat).match];
    expect(JSON.stringify([copied.state, copied.rng, copied.events])).toBe(
      JSON.stringify([drafted.state, drafted.rng, drafted.events]),
    );
  }
  expect(copied.length).toBeGreaterThan(40);
});
