import { expect, it } from 'vitest';
import pig from '../../../../../examples/pig.js';
import { ruin, shutTheBox, toy } from '../../../../../test/known-games.js';
import { endOf } from '../../../../../test/play-out.js';
import { dragon } from '../../games/dragon/index.js';
import { prove } from '../index.js';

it('proves invariants over a finite game', () => {
  expect(prove(dragon.configure({ player: { maxHealth: 10 } }))).toEqual({ holds: true, complete: true, states: 200 });
  expect(prove(pig.configure({ goal: 10 }))).toMatchObject({ holds: true, complete: true });
  expect(prove(ruin(1, 50), { maxStates: 49 })).toEqual({ holds: true, complete: true, states: 49 });
});

it('says when it was cut short', () => {
  expect(prove(dragon, { maxStates: 100 })).toEqual({ holds: true, complete: false, states: 100 });
  expect(prove(ruin(1, 1e6), { onProgress: () => false })).toEqual({ holds: true, complete: false, states: 10_000 });
});

it('gives a shortest counterexample, which the test kit can play', () => {
  const { holds, counterexample } = prove(dragon, {
    invariants: { 'the dragon lives': (state) => state.dragon.health > 0 },
  });
  expect([holds, counterexample.law, counterexample.steps.length]).toEqual([false, 'the dragon lives', 3]);
  expect(endOf(dragon, counterexample).dragon.health).toBeLessThanOrEqual(0);
});

it("includes the setup's draws", () => {
  const { counterexample } = prove(shutTheBox, { invariants: { 'six stay open': ({ open }) => open.length >= 6 } });
  expect(counterexample).toMatchObject({ setup: [10], steps: [{ action: [1, 2, 3, 4] }] });
  expect(endOf(shutTheBox, counterexample).open).toHaveLength(5);
});

it('counts a dead end, or a rule that throws, as a counterexample', () => {
  const climb = (state, _, { dice }) => void (state.n += dice.int(1, 3 - state.n));
  expect(
    prove(toy({ n: 0 }, { apply: climb, actions: ({ n }) => (n === 2 ? [] : ['go']) })).counterexample,
  ).toMatchObject({
    law: 'an unfinished game has a legal action',
    steps: [{ draws: [2] }],
  });
  expect(prove(toy({ n: 0 }, { apply: climb })).counterexample).toMatchObject({
    law: 'no rule throws',
    steps: [{ draws: [3] }, { draws: [] }],
  });
});
